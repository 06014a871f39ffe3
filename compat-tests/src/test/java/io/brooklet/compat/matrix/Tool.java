package io.brooklet.compat.matrix;

/**
 * One of Kafka's command-line tools, and what it is put through.
 *
 * @param mainClass below {@code org.apache.kafka.tools}
 * @param uses as the manual lists them
 */
record Tool(String script, String mainClass, String uses, Check check) {
    interface Check {
        void run(ToolRunner terminal, BrokerFixture stage) throws Exception;
    }
}
