package rookery;

import java.lang.reflect.Modifier;
import java.util.*;
import java.util.regex.Pattern;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/** JUnit 5. */
final class Five implements Runner.Version, TestExecutionListener {
    private static final Pattern PACKAGE = Pattern.compile("[\\p{L}\\d_]+\\.");
    private TestPlan plan;
    /** The unique ID of the last test that was begun. */
    private String last = "";

    public void run(List<Class<?>> classes) {
        Launcher launcher = LauncherFactory.create(LauncherConfig.builder()
                .enableTestEngineAutoRegistration(false).enableTestExecutionListenerAutoRegistration(false)
                .addTestEngines(new JupiterTestEngine()).build());
        List<DiscoverySelector> chosen = new ArrayList<>();
        for (Class<?> type : classes)
            if (type.getEnclosingClass() == null || Modifier.isStatic(type.getModifiers()))
                chosen.add(DiscoverySelectors.selectClass(type));
        if (Runner.wanted != null) {
            plan = launcher.discover(request(chosen));
            chosen = new ArrayList<>();
            for (TestIdentifier root : plan.getRoots()) choose(root, chosen);
        }
        launcher.execute(request(chosen), this);
    }

    private static LauncherDiscoveryRequest request(List<DiscoverySelector> chosen) {
        return LauncherDiscoveryRequestBuilder.request().selectors(chosen)
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false").build();
    }

    /** The cases of a method are made only as it runs, but can be asked for by their IDs. */
    private void choose(TestIdentifier node, List<DiscoverySelector> chosen) {
        for (TestIdentifier child : plan.getChildren(node)) choose(child, chosen);
        if (method(node) == null) return;
        String own = id(node);
        for (String id : Runner.wanted)
            if (id.startsWith(own))
                chosen.add(DiscoverySelectors.selectUniqueId(node.getUniqueId().concat(id.substring(own.length()))));
    }

    /** It has no package, which may be another for a student. */
    private static String id(TestIdentifier node) {
        return PACKAGE.matcher(node.getUniqueId()).replaceAll("");
    }

    private static MethodSource method(TestIdentifier node) {
        Object source = node.getSource().orElse(null);
        return source instanceof MethodSource ? (MethodSource) source : null;
    }

    private void begin(TestIdentifier test) {
        TestIdentifier top = test;
        for (TestIdentifier node = test; node != null; node = plan.getParent(node).orElse(null))
            if (method(node) != null) top = node;
        MethodSource method = method(top);
        String name = method == null ? test.getDisplayName() : Runner.name(method.getClassName(), method.getMethodName());
        String shown = test.getDisplayName(), values = shown.startsWith("[") ? shown.substring(shown.indexOf("] ") + 1).trim() : shown;
        Runner.say("+begin", id(test), name, top.equals(test) ? "" : values);
    }

    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    public void executionSkipped(TestIdentifier node, String reason) {
        begin(node);
        Runner.say("skip");
    }

    public void executionStarted(TestIdentifier node) {
        if (!node.isTest()) return;
        last = node.getUniqueId();
        begin(node);
    }

    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        boolean isAborted = result.getStatus() == TestExecutionResult.Status.ABORTED;
        Throwable error = result.getThrowable().orElse(null);
        if (node.isTest()) {
            if (error == null || isAborted) Runner.say(isAborted ? "skip" : "pass");
            else Runner.failed(error);
            Runner.ended();
        } else if (isAborted) {
            executionSkipped(node, "");
        } else if (error != null) {
            // A method that fails while it makes its cases leaves the rest of those unreached.
            Runner.report(last.startsWith(node.getUniqueId()) && method(node) == null ? "teardown" : "trouble", error);
        }
    }
}
