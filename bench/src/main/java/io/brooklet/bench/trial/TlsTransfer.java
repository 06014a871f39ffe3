package io.brooklet.bench.trial;

import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.Certificates;
import io.brooklet.compat.harness.FreePorts;
import java.util.Map;

/** The work of {@link BulkProduce} and {@link BulkFetch} through a TLS listener, in value bytes a second. */
public record TlsTransfer(double produceRate, double fetchRate) {
    public static TlsTransfer in(Trial trial) throws Exception {
        return trial.once(TlsTransfer.class, () -> run(trial));
    }

    private static TlsTransfer run(Trial trial) throws Exception {
        Certificates certificates = Certificates.get();
        int plainPort = FreePorts.next();
        String secured = BrokerProcess.HOST + ":" + FreePorts.next();
        trial.startFreshBroker(
                plainPort,
                Map.of(
                        "listeners",
                        "PLAINTEXT://" + BrokerProcess.HOST + ":" + plainPort + ",SSL://" + secured,
                        "listener.security.protocol.map",
                        "PLAINTEXT:PLAINTEXT,SSL:SSL",
                        "ssl.keystore.location",
                        certificates.file("broker.jks"),
                        "ssl.keystore.password",
                        Certificates.PASSWORD));
        Map<String, String> settings = Map.of(
                "bootstrap.servers",
                secured,
                "security.protocol",
                "SSL",
                "ssl.truststore.location",
                certificates.file("authority.jks"),
                "ssl.truststore.password",
                Certificates.PASSWORD);
        BulkProduce produced = BulkProduce.run(trial, settings);
        BulkFetch fetched = BulkFetch.run(trial, produced, settings);
        return new TlsTransfer(produced.bytesPerSecond(produced.time()), produced.bytesPerSecond(fetched.time()));
    }
}
