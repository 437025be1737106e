package rookery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.*;

/** Runs the classes of the named files with JUnit 4 and 5, and keeps the records for the judge. */
public final class Runner {
    /** One version of JUnit. It runs those of the classes that are its own. */
    interface Version {
        void run(List<Class<?>> classes);
    }

    private static final String LOADER = "suite";
    private static final InputStream ANSWERS = new FileInputStream(FileDescriptor.in);
    private static final OutputStream RECORDS = new FileOutputStream(FileDescriptor.out);
    private static final StringBuilder MARK = new StringBuilder();
    private static boolean hasFour, hasFive;
    private static int threads;
    /** The IDs of the tests to run; null for all. */
    static Set<String> wanted;

    public static void main(String[] files) throws Exception {
        for (int next; (next = ANSWERS.read()) > '\n'; ) MARK.append((char) next);
        PrintStream errors = System.err;
        Properties properties = (Properties) System.getProperties().clone();
        Locale locale = Locale.getDefault();
        List<String> ids = take(".tests");
        runSide(files, ids, errors);
        if (System.getenv("ROOKERY_NEXT") != null && Thread.activeCount() <= threads) {
            // The secret tests get the student's classes anew, and all else as it was.
            empty(new File("."));
            say("next");
            System.setProperties(properties);
            Locale.setDefault(locale);
            TimeZone.setDefault(null);
            ids = take("rookery-next");
            runSide(ids.remove(0).split("\t"), ids, errors);
        }
        Runtime.getRuntime().halt(0);
    }

    private static void runSide(String[] files, List<String> ids, PrintStream errors) throws Exception {
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(errors);
        System.setErr(errors);
        wanted = ids == null ? null : new LinkedHashSet<>(ids);
        hasFour = hasFive = false;
        say("ready");
        // It asks its parent first, so no class of the student's can stand in for JUnit's.
        List<URL> folders = new ArrayList<>();
        for (String name : new String[] {".", "src/test/resources", "src/main/resources", "test/resources", "resources"})
            if (new File(name).isDirectory()) folders.add(new File(name).getCanonicalFile().toURI().toURL());
        URL[] places = folders.toArray(new URL[0]);
        ClassLoader loader = new URLClassLoader(LOADER, places, Runner.class.getClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        List<Class<?>> classes = new ArrayList<>();
        for (String name : find(new File("."), "", files)) classes.add(Class.forName(name, false, loader));
        threads = Thread.activeCount();
        say("loaded");
        if (hasFour) run("rookery.Four", classes);
        if (hasFive) run("rookery.Five", classes);
        say("done");
    }

    /** The lines of a file of the judge's, which the tests do not expect; null if there is none. */
    private static List<String> take(String name) throws IOException {
        File file = new File(name);
        List<String> lines = file.exists() ? new ArrayList<>(Files.readAllLines(file.toPath())) : null;
        file.delete();
        return lines;
    }

    private static void empty(File folder) throws IOException {
        for (File entry : folder.listFiles()) {
            if (Files.isDirectory(entry.toPath(), LinkOption.NOFOLLOW_LINKS)) empty(entry);
            Files.delete(entry.toPath());
        }
    }

    private static void run(String version, List<Class<?>> classes) throws ReflectiveOperationException {
        ((Version) Class.forName(version).getDeclaredConstructor().newInstance()).run(classes);
    }

    /** The classes that were built from the files. A class file has the name of its source. */
    private static List<String> find(File folder, String prefix, String[] files) throws IOException {
        List<String> found = new ArrayList<>();
        File[] entries = folder.listFiles();
        Arrays.sort(entries);
        for (File entry : entries) {
            String name = prefix.concat(entry.getName());
            if (entry.isDirectory()) found.addAll(find(entry, name.concat("."), files));
            if (!name.endsWith(".class")) continue;
            String bytes = new String(Files.readAllBytes(entry.toPath()), ISO_8859_1);
            hasFive |= bytes.contains("org/junit/jupiter/");
            hasFour |= bytes.contains("org/junit/Test;") || bytes.contains("org/junit/runner/RunWith;")
                    || bytes.contains("junit/framework/TestCase");
            for (String file : files) {
                byte[] source = new File(file).getName().getBytes(UTF_8);
                if (bytes.contains(String.valueOf((char) source.length).concat(new String(source, ISO_8859_1))))
                    found.add(name.substring(0, name.length() - ".class".length()));
            }
        }
        return found;
    }

    static synchronized void say(String... fields) {
        StringJoiner line = new StringJoiner("\t", "\n".concat(MARK.toString()), "\n");
        for (String field : fields) {
            String cut = field.substring(0, Math.min(field.length(), 4000));
            line.add(cut.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n"));
        }
        try {
            RECORDS.write(line.toString().getBytes(UTF_8));
            ANSWERS.read();
        } catch (IOException closed) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** A test's name: its method, after any classes within the outermost. */
    static String name(String type, String method) {
        int inner = type.indexOf('$');
        return inner < 0 ? method : String.join(".", type.substring(inner + 1).replace('$', '.'), method);
    }

    /** JUnit cannot stop a test that has passed its own time limit, so the process ends with it. */
    static void failed(Throwable error) {
        String kind = error.getClass().getSimpleName(), said = String.valueOf(error.getMessage());
        if (kind.equals("TestTimedOutException") || said.startsWith("execution timed out after")
                || said.startsWith("execution exceeded timeout")
                || (kind.equals("TimeoutException") && said.contains(") timed out after"))) {
            report("slow", error);
            Runtime.getRuntime().halt(0);
        }
        report(error instanceof AssertionError ? "fail" : "error", error);
    }

    static void ended() {
        if (Thread.activeCount() > threads) say("threads");
    }

    /** The trace has the lines of the tests and of the student's code. */
    static void report(String kind, Throwable error) {
        String said = error instanceof AssertionError && error.getMessage() != null ? error.getMessage() : error.toString();
        for (int depth = 0; depth < 8 && error.getCause() != null; depth++) error = error.getCause();
        String head = error.toString();
        StringBuilder trace = new StringBuilder("Exception in thread \"main\" ");
        trace.append(head, 0, Math.min(head.length(), 1000));
        int shown = 0;
        for (StackTraceElement frame : error.getStackTrace())
            if (LOADER.equals(frame.getClassLoaderName()) && shown++ < 12)
                trace.append("\n\tat ").append(frame.getClassName()).append('.').append(frame.getMethodName())
                        .append('(').append(frame.getFileName()).append(':').append(frame.getLineNumber()).append(')');
        say(kind, said, trace.toString());
    }
}
