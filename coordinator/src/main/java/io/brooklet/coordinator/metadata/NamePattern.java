package io.brooklet.coordinator.metadata;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;

/** A client's regular expression over whole names, in RE2's syntax. Matching takes time linear in the name. */
public final class NamePattern {
    /** Repeats are compiled by copying, so nested ones can turn a short expression into gigabytes. */
    private static final double MAX_EXPANSION = 100_000;

    private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E)?\\{(?:\\d+,)?(\\d+),?\\}");

    private final Pattern pattern;

    private NamePattern(Pattern pattern) {
        this.pattern = pattern;
    }

    public static Result<NamePattern> compile(String expression) {
        if (expansionBound(expression) > MAX_EXPANSION) {
            return invalid(expression, "its repeats are too large");
        }
        try {
            var compiled = new NamePattern(Pattern.compile(expression));
            compiled.matches(""); // The matcher recurses as deep as the compiler, so try it here.
            return Result.ok(compiled);
        } catch (PatternSyntaxException e) {
            return invalid(expression, e.getDescription());
        } catch (StackOverflowError e) {
            return invalid(expression, "it is nested too deeply");
        }
    }

    public boolean matches(String name) {
        return pattern.matches(name);
    }

    /** Only a repeated group can contain another repeat, so those multiply. Of the others, the largest counts. */
    private static double expansionBound(String expression) {
        double ofGroups = 1;
        double ofAtoms = 1;
        Matcher repeat = REPEAT.matcher(expression);
        while (repeat.find()) {
            double count = Math.max(1, Double.parseDouble(repeat.group(2)));
            if (repeat.group(1) != null) {
                ofGroups *= count;
            } else {
                ofAtoms = Math.max(ofAtoms, count);
            }
        }
        return expression.length() * ofGroups * ofAtoms;
    }

    private static Result<NamePattern> invalid(String expression, String problem) {
        return Result.failed(
                ErrorCode.INVALID_REGULAR_EXPRESSION,
                "The regular expression " + Printable.of(expression) + " cannot be used: " + problem + ".");
    }
}
