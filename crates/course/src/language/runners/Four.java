package rookery;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.*;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runners.Suite;

/** JUnit 4, which runs the tests of JUnit 3 too. */
final class Four extends RunListener implements Runner.Version {
    private final Map<Description, String> ids = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private Throwable failure;
    private boolean isSkipped, hasBegun;

    public void run(List<Class<?>> classes) {
        JUnitCore core = new JUnitCore();
        core.addListener(this);
        for (Class<?> type : classes) {
            if (!hasTests(type)) continue;
            hasBegun = false;
            Request request = Request.runner(Request.aClass(type).getRunner());
            identify(request.getRunner().getDescription());
            if (!isWanted(request.getRunner().getDescription())) continue;
            core.run(Runner.wanted == null ? request : request.filterWith(new Filter() {
                public boolean shouldRun(Description test) { return isWanted(test); }
                public String describe() { return "the wanted tests"; }
            }));
        }
    }

    /** A class that only lists others has none, since those run by themselves. */
    private static boolean hasTests(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        if (outer != null && (outer.isAnnotationPresent(RunWith.class) || !Modifier.isStatic(type.getModifiers()))) return false;
        if (Modifier.isAbstract(type.getModifiers()) || type.isAnnotationPresent(Suite.SuiteClasses.class)) return false;
        for (Class<?> own = type; own != null; own = own.getSuperclass())
            for (Method method : own.getDeclaredMethods())
                if (method.isAnnotationPresent(org.junit.Test.class)) return true;
        return type.isAnnotationPresent(RunWith.class) || junit.framework.TestCase.class.isAssignableFrom(type);
    }

    /** An ID has neither the package, which may be another for a student, nor a case's values. */
    private void identify(Description test) {
        for (Description child : test.getChildren()) identify(child);
        if (test.getMethodName() == null || test.getMethodName().equals("initializationError")) return;
        String type = test.getClassName().substring(test.getClassName().lastIndexOf('.') + 1);
        String name = String.join(" ", type, test.getMethodName().split("\\[", 2)[0]);
        counts.put(name, counts.getOrDefault(name, 0) + 1);
        ids.put(test, String.join("#", name, counts.get(name).toString()));
    }

    private boolean isWanted(Description test) {
        for (Description child : test.getChildren()) if (isWanted(child)) return true;
        return Runner.wanted == null || Runner.wanted.contains(ids.get(test));
    }

    private void begin(Description test) {
        String[] parts = (test.getMethodName() == null ? test.getDisplayName() : test.getMethodName()).split("\\[", 2);
        String values = parts.length > 1 ? parts[1].substring(0, Math.max(0, parts[1].length() - 1)) : "";
        Runner.say("+begin", ids.getOrDefault(test, test.getDisplayName()), Runner.name(test.getClassName(), parts[0]), values);
    }

    public void testStarted(Description test) {
        failure = null;
        isSkipped = false;
        hasBegun = ids.containsKey(test);
        if (hasBegun) begin(test);
    }

    public void testFailure(Failure failed) {
        if (!ids.containsKey(failed.getDescription())) Runner.report(hasBegun ? "teardown" : "trouble", failed.getException());
        else if (failure == null) failure = failed.getException();
    }

    public void testAssumptionFailure(Failure failed) {
        if (ids.containsKey(failed.getDescription())) isSkipped = true;
        else testIgnored(failed.getDescription());
    }

    public void testIgnored(Description test) {
        begin(test);
        Runner.say("skip");
    }

    public void testFinished(Description test) {
        if (!ids.containsKey(test)) return;
        if (failure != null) Runner.failed(failure);
        else Runner.say(isSkipped ? "skip" : "pass");
        Runner.ended();
    }
}
