package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.compat.fixture.Acls;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.Waiting;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.Certificates;
import io.brooklet.compat.harness.WireClient;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsIT extends SecuredScenario {
    @ParameterizedTest
    @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
    void recordsOfManyPiecesComeBackWhole(String version) throws Exception {
        Map<String, Object> settings = secured.reach("SSL");
        settings.put("ssl.enabled.protocols", version);
        settings.put("ssl.protocol", version);
        var partition = newPartition().topicPartition();
        List<String> values = IntStream.range(0, 30)
                .mapToObj(i -> (i + ",").repeat(i * 3_000 + 1))
                .toList();

        var producer = clients.producer(settings);
        values.forEach(value -> producer.send(new ProducerRecord<>(partition.topic(), value)));
        producer.flush();
        var consumer = clients.consumer(settings);
        consumer.assign(List.of(partition));

        assertThat(Clients.readValues(consumer, values.size()).equals(values)).isTrue();
    }

    @Test
    void aCertificateNamesItsUserThroughTheMappingRules() throws Exception {
        Map<String, Object> settings = secured.reach("MUTUAL");
        settings.put("ssl.keystore.type", "PEM");
        settings.put("ssl.keystore.location", Certificates.get().file("client.pem"));

        assertThat(clients.producer(settings)
                        .partitionsFor(newPartition().topicPartition().topic()))
                .hasSize(1);
    }

    @Test
    void aCertificateThatNoRuleShortensHasItsWholeSubjectForAName() throws Exception {
        Map<String, Object> settings = secured.reach("MUTUAL");
        settings.put("ssl.keystore.location", Certificates.get().file("broker.jks"));
        settings.put("ssl.keystore.password", Certificates.PASSWORD);
        String topic = newPartition().topicPartition().topic();
        var consumer = clients.consumer(settings);
        assertThatThrownBy(() -> consumer.partitionsFor(topic)).isInstanceOf(TopicAuthorizationException.class);

        new Acls(clients.admin()).allow("CN=broker", AclOperation.DESCRIBE, ResourceType.TOPIC, topic);

        assertThat(consumer.partitionsFor(topic)).hasSize(1);
    }

    @Test
    void aClientWithoutACertificateIsKeptOutWhereOneIsRequired() throws Exception {
        Map<String, Object> settings = secured.reach("MUTUAL");
        settings.put("ssl.protocol", "TLSv1.2");
        settings.put("ssl.enabled.protocols", "TLSv1.2");
        var consumer = clients.consumer(settings);

        assertThatThrownBy(consumer::listTopics).isInstanceOf(SslAuthenticationException.class);
    }

    @Test
    void aClientThatClosesItsHalfSeesTheBrokerCloseToo() throws Exception {
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(KeyStore.getInstance(
                Path.of(Certificates.get().file("authority.jks")).toFile(), Certificates.PASSWORD.toCharArray()));
        SSLContext context = SSLContext.getInstance("TLSv1.3");
        context.init(null, trust.getTrustManagers(), null);

        // Layered, and not closing what is below it, the socket sends close_notify and no FIN.
        try (var below = new Socket(BrokerProcess.HOST, secured.ports().get("SSL"));
                var socket = (SSLSocket)
                        context.getSocketFactory().createSocket(below, BrokerProcess.HOST, below.getPort(), false)) {
            socket.setSoTimeout((int) Waiting.DEFAULT_TIMEOUT.toMillis());
            socket.startHandshake();
            socket.shutdownOutput();

            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void aClientThatSpeaksNoTlsGetsNoReplyAndWhatItSaidIsNotLogged() throws Exception {
        WireClient plain = connect("SASL_SSL");

        plain.send(new SaslAuthenticateRequestData().setAuthBytes("\0me\0in-the-clear".getBytes(UTF_8)), 1);

        eventually().until(plain::awaitDisconnect);
        eventually().until(() -> kind == BrokerKind.KAFKA || broker.output().contains("does not speak TLS"));
        assertThat(broker.output())
                .doesNotContain("in-the-clear", HexFormat.of().formatHex("in-the-clear".getBytes(UTF_8)));
    }
}
