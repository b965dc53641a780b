//! The functions of an x86-64 program and the references between them, as `objdump` prints them.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::output;

pub struct Function {
    pub name: String,
    pub instructions: Vec<String>,
    /// The functions that it calls or takes the address of.
    callees: Vec<usize>,
    /// The symbols of shared libraries that it uses.
    pub imports: Vec<String>,
    /// Whether data holds its address, as a table of methods does. Any indirect call may then reach it.
    pub is_in_a_table: bool,
}

pub struct Listing(pub Vec<Function>);

/// What the loader writes to a word of data.
enum Pointer<'a> {
    Local(u64),
    Import(&'a str),
}

fn objdump(options: &[&str], program: &Path) -> Result<String> {
    Ok(String::from_utf8(output(Command::new("objdump").args(options).arg(program))?)?)
}

fn hexadecimal(text: &str) -> Option<u64> {
    u64::from_str_radix(text, 16).ok()
}

/// A line such as `0000000000012340 R_X86_64_RELATIVE *ABS*+0x0000000000005670`.
fn relocation(line: &str) -> Option<(u64, Pointer<'_>)> {
    let [place, _, value] = Vec::from_iter(line.split_whitespace()).try_into().ok()?;
    let pointer = match value.strip_prefix("*ABS*+0x") {
        Some(address) => Pointer::Local(hexadecimal(address)?),
        None => Pointer::Import(value.split('@').next()?),
    };
    Some((hexadecimal(place)?, pointer))
}

/// The address in `call 5670 <name>`, or in `mov 0x10(%rip),%rax # 12340 <name>`.
fn reference(instruction: &str) -> Option<u64> {
    hexadecimal(instruction.split_once(" <")?.0.rsplit(' ').next()?)
}

/// The addresses of the global offset table, whose entries the code names one by one.
fn offset_table(program: &Path) -> Result<std::ops::Range<u64>> {
    let headers = objdump(&["--section-headers", "--section=.got"], program)?;
    let mut fields = headers.split_whitespace().skip_while(|&field| field != ".got").skip(1);
    let [size, start] = [(); 2].map(|()| fields.next().and_then(hexadecimal).unwrap_or(0));
    Ok(start..start + size)
}

impl Listing {
    pub fn of(program: &Path) -> Result<Self> {
        let code = objdump(&["--disassemble", "--demangle", "--no-show-raw-insn"], program)?;
        let relocations = objdump(&["--dynamic-reloc"], program)?;
        let pointers = HashMap::<_, _>::from_iter(relocations.lines().filter_map(relocation));

        let (mut functions, mut starts) = (Vec::new(), BTreeMap::new());
        for (header, body) in code.split("\n\n").filter_map(|text| text.split_once(">:\n")) {
            let Some((start, name)) = header.split_once(" <") else { continue };
            let instructions =
                body.lines().filter_map(|line| Some(line.split_once('\t')?.1.into()));
            starts.extend(hexadecimal(start).map(|start| (start, functions.len())));
            functions.push(Function {
                name: name.to_owned(),
                instructions: instructions.collect(),
                callees: Vec::new(),
                imports: Vec::new(),
                is_in_a_table: false,
            });
        }

        for function in &mut functions {
            for address in function.instructions.iter().filter_map(|line| reference(line)) {
                match pointers.get(&address) {
                    Some(Pointer::Import(name)) => function.imports.push((*name).to_owned()),
                    Some(Pointer::Local(target)) => function.callees.extend(starts.get(target)),
                    None => function.callees.extend(starts.get(&address)),
                }
            }
        }
        let offset_table = offset_table(program)?;
        for (_, pointer) in pointers.iter().filter(|(place, _)| !offset_table.contains(place)) {
            if let Pointer::Local(target) = pointer
                && let Some(&index) = starts.get(target)
            {
                functions[index].is_in_a_table = true;
            }
        }
        Ok(Self(functions))
    }

    /// A shortest chain of calls to each function that the roots reach, without entering one that `stops`.
    pub fn walk(
        &self,
        is_root: impl Fn(&Function) -> bool,
        stops: impl Fn(&Function) -> bool,
    ) -> Vec<Vec<&Function>> {
        let mut is_closed = Vec::from_iter(self.0.iter().map(stops));
        let roots = self.0.iter().enumerate().filter(|(_, function)| is_root(function));
        let mut queue = VecDeque::from_iter(roots.map(|(index, _)| (index, Vec::new())));
        let mut chains = Vec::new();
        while let Some((index, mut chain)) = queue.pop_front() {
            if !std::mem::replace(&mut is_closed[index], true) {
                chain.push(&self.0[index]);
                let callees = self.0[index].callees.iter().filter(|&&callee| !is_closed[callee]);
                queue.extend(callees.map(|&callee| (callee, chain.clone())));
                chains.push(chain);
            }
        }
        chains
    }
}
