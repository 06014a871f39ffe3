package io.brooklet.compat.matrix;

/** A column of the tables, and how to set a trial of it up. */
record Feature(String name, Setup setup) {
    interface Setup {
        Trial on(BrokerFixture stage) throws Exception;
    }
}
