import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;

/** Bouncy Castle's side of the exchange in `.ci/bouncy-castle`, on files in the current directory. */
public final class Peer {
  private static final Provider PROVIDER = new BouncyCastlePQCProvider();

  private Peer() {}

  /** Takes the name of an algorithm, such as `sqisign_lvl1`. */
  public static void main(String[] arguments) throws Exception {
    String algorithm = arguments[0];
    KeyFactory factory = KeyFactory.getInstance(algorithm, PROVIDER);
    KeyPair ours =
        new KeyPair(
            factory.generatePublic(new X509EncodedKeySpec(read("ours.spki"))),
            factory.generatePrivate(new PKCS8EncodedKeySpec(read("ours.pkcs8"))));

    Signature verifier = Signature.getInstance(algorithm, PROVIDER);
    verifier.initVerify(ours.getPublic());
    verifier.update(read("message"));
    if (!verifier.verify(read("ours.raw"))) {
      throw new AssertionError("Bouncy Castle refuses isosign's signature");
    }
    sign(algorithm, ours, "by-ours.raw");

    KeyPair theirs = KeyPairGenerator.getInstance(algorithm, PROVIDER).generateKeyPair();
    Files.write(Path.of("theirs.spki"), theirs.getPublic().getEncoded());
    Files.write(Path.of("theirs.pkcs8"), theirs.getPrivate().getEncoded());
    sign(algorithm, theirs, "theirs.raw");
  }

  private static void sign(String algorithm, KeyPair keys, String file) throws Exception {
    Signature signer = Signature.getInstance(algorithm, PROVIDER);
    signer.initSign(keys.getPrivate());
    signer.update(read("message"));
    Files.write(Path.of(file), signer.sign());
  }

  private static byte[] read(String file) throws Exception {
    return Files.readAllBytes(Path.of(file));
  }
}
