package io.brooklet.bench.growth;

import io.brooklet.bench.trial.Trial;
import java.util.function.ObjDoubleConsumer;

/** A scaling benchmark: metrics measured as one dimension grows, such as partitions or connections. */
interface Study {
    /** Names the two sizes. */
    String title();

    int usualSize();

    /** Measures on the trial's fresh broker. */
    void measure(Trial trial, int size, ObjDoubleConsumer<Figure> figures) throws Exception;
}
