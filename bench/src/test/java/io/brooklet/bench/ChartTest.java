package io.brooklet.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.bench.rows.Row;
import io.brooklet.bench.rows.Rows;
import io.brooklet.bench.trial.BrokerUnderTest;
import java.io.ByteArrayInputStream;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;

class ChartTest {
    @Test
    void eachBrokerIsLabelledWithItsRatioToKafkaInWellFormedXml() throws Exception {
        List<Row> rows = Rows.named(List.of("restart"));
        var results = new Results();
        results.add(rows.get(0), BrokerUnderTest.KAFKA, 1000);
        results.add(rows.get(0), BrokerUnderTest.KFAKE, 2000);
        results.add(rows.get(0), BrokerUnderTest.BROOKLET, 50);

        var svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(Chart.of(rows, results).getBytes(UTF_8)));

        assertThat(svg.getDocumentElement().getTextContent().lines())
                .containsSubsequence("restart after kill -9 with that 1 GB", "20.0", "0.5");
    }
}
