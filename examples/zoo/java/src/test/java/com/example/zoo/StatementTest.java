package com.example.zoo;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.junit.ChaosTest;
import io.brooklet.testkit.junit.WithBrooklet;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

@WithBrooklet(topics = "transfers")
class StatementTest {
    @Test
    void everyTransferIsListed(Brooklet kafka) {
        var transfers = Samples.numbered("transfer", 30);
        try (var bank = Clients.producer(kafka.bootstrapServers(), "bank", Map.of("transactional.id", "bank"))) {
            bank.initTransactions();
            for (String transfer : transfers) {
                bank.beginTransaction();
                bank.send(new ProducerRecord<>("transfers", transfer));
                bank.commitTransaction();
            }
        }
        kafka.awaitRecords("transfers", transfers.size());

        assertTrue(Statement.transfers(kafka.bootstrapServers()).containsAll(transfers));
    }

    @ChaosTest(seeds = 5)
    void underChaos(Brooklet kafka) {
        everyTransferIsListed(kafka);
    }
}
