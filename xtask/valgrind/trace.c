// A Valgrind tool that hashes the addresses of all instructions, and those of all loads and stores.
// `src/requests.rs` has the client's side.

#include "pub_tool_basics.h"
#include "pub_tool_clreq.h"
#include "pub_tool_libcassert.h"
#include "pub_tool_options.h"
#include "pub_tool_tooliface.h"

// Copies the trace to the address in the first argument, and starts a new one.
#define TAKE_TRACE VG_USERREQ_TOOL_BASE('T', 'R')

// It is odd, so each step of the hash is a bijection, and one changed address always changes the result.
#define MULTIPLIER 0x9e3779b97f4a7c15ULL

typedef struct {
    ULong hash;
    ULong count;
} Addresses;

typedef struct {
    Addresses instructions;
    Addresses data;
} Trace;

static Trace trace;

// A sequence within one block. Its hash stays in a temporary until an exit, since a call for each
// address would be several times slower.
typedef struct {
    IRSB *block;
    Addresses *total;
    IRExpr *hash;
    ULong unsaved;
} Sequence;

static IRExpr *word(ULong value) {
    return IRExpr_Const(IRConst_U64(value));
}

// Instrumented code must be flat, so every intermediate value gets a temporary.
static IRExpr *computed(IRSB *block, IRExpr *value) {
    IRTemp temporary = newIRTemp(block->tyenv, Ity_I64);
    addStmtToIRSB(block, IRStmt_WrTmp(temporary, value));
    return IRExpr_RdTmp(temporary);
}

static IRExpr *binary(IRSB *block, IROp operation, IRExpr *left, IRExpr *right) {
    return computed(block, IRExpr_Binop(operation, left, right));
}

static IRExpr *loaded(IRSB *block, const ULong *place) {
    return computed(block, IRExpr_Load(Iend_LE, Ity_I64, word((HWord)place)));
}

static void store(IRSB *block, ULong *place, IRExpr *value) {
    addStmtToIRSB(block, IRStmt_Store(Iend_LE, word((HWord)place), value));
}

static void append(Sequence *sequence, IRExpr *address) {
    IRSB *block = sequence->block;
    IRExpr *hash = sequence->hash ? sequence->hash : loaded(block, &sequence->total->hash);
    hash = binary(block, Iop_Mul64, binary(block, Iop_Xor64, hash, address), word(MULTIPLIER));
    IRExpr *high = binary(block, Iop_Shr64, hash, IRExpr_Const(IRConst_U8(32)));
    sequence->hash = binary(block, Iop_Xor64, hash, high);
    sequence->unsaved++;
}

// An access that its guard turns off counts as one to address 0.
static void append_if(Sequence *sequence, IRExpr *guard, IRExpr *address) {
    append(sequence, computed(sequence->block, IRExpr_ITE(guard, address, word(0))));
}

static void save(Sequence *sequence) {
    if (sequence->unsaved == 0) {
        return;
    }
    IRSB *block = sequence->block;
    ULong *count = &sequence->total->count;
    store(block, &sequence->total->hash, sequence->hash);
    store(block, count, binary(block, Iop_Add64, loaded(block, count), word(sequence->unsaved)));
    sequence->unsaved = 0;
}

static void observe(const IRStmt *statement, Sequence *instructions, Sequence *data) {
    switch (statement->tag) {
    case Ist_IMark:
        append(instructions, word(statement->Ist.IMark.addr));
        break;
    case Ist_WrTmp:
        if (statement->Ist.WrTmp.data->tag == Iex_Load) {
            append(data, statement->Ist.WrTmp.data->Iex.Load.addr);
        }
        break;
    case Ist_Store:
        append(data, statement->Ist.Store.addr);
        break;
    case Ist_LoadG:
        append_if(data, statement->Ist.LoadG.details->guard, statement->Ist.LoadG.details->addr);
        break;
    case Ist_StoreG:
        append_if(data, statement->Ist.StoreG.details->guard, statement->Ist.StoreG.details->addr);
        break;
    case Ist_CAS:
        append(data, statement->Ist.CAS.details->addr);
        break;
    case Ist_LLSC:
        append(data, statement->Ist.LLSC.addr);
        break;
    case Ist_Dirty:
        if (statement->Ist.Dirty.details->mFx != Ifx_None) {
            append_if(data, statement->Ist.Dirty.details->guard, statement->Ist.Dirty.details->mAddr);
        }
        break;
    case Ist_Exit:
        save(instructions);
        save(data);
        break;
    case Ist_NoOp:
    case Ist_AbiHint:
    case Ist_Put:
    case Ist_PutI:
    case Ist_MBE:
        break;
    }
}

static IRSB *instrument(VgCallbackClosure *, IRSB *original, const VexGuestLayout *,
                        const VexGuestExtents *, const VexArchInfo *, IRType guest_word,
                        IRType host_word) {
    tl_assert(guest_word == Ity_I64 && host_word == Ity_I64);
    IRSB *block = deepCopyIRSBExceptStmts(original);
    Sequence instructions = {.block = block, .total = &trace.instructions};
    Sequence data = {.block = block, .total = &trace.data};
    for (Int index = 0; index < original->stmts_used; index++) {
        observe(original->stmts[index], &instructions, &data);
        addStmtToIRSB(block, original->stmts[index]);
    }
    save(&instructions);
    save(&data);
    return block;
}

static Bool answer(ThreadId, UWord *arguments, UWord *result) {
    // The marks that are meant for Memcheck come here too. Declining one would print a warning.
    if (arguments[0] == TAKE_TRACE) {
        *(Trace *)arguments[1] = trace;
        trace = (Trace){0};
    }
    *result = 0;
    return True;
}

static void after_options(void) {
    // Chasing merges the two branches of `a && b` into one, and so would hide the first.
    VG_(clo_vex_control).guest_chase = False;
}

static void at_exit(Int) {}

static void before_options(void) {
    VG_(details_name)("Trace");
    VG_(details_description)("a hash of all addresses");
    VG_(details_copyright_author)("Part of isosign.");
    VG_(details_bug_reports_to)("the maintainers of isosign");
    VG_(basic_tool_funcs)(after_options, instrument, at_exit);
    VG_(needs_client_requests)(answer);
}

VG_DETERMINE_INTERFACE_VERSION(before_options)
