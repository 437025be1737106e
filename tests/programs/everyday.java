import java.io.*;
import java.nio.file.*;
import java.util.*;

public class Main {
    static int n;

    static int depth(int left) {
        return left == 0 ? 0 : depth(left - 1) + 1;
    }

    public static void main(String[] arguments) throws Exception {
        Path temp = Files.createTempFile("temp", ".txt");
        Files.writeString(temp, new Scanner(new FileInputStream("/dev/stdin")).next());
        Thread thread = new Thread(() -> n = depth(n));
        n = Integer.parseInt(Files.readString(temp));
        thread.start();
        thread.join();
        System.err.println("debugging");
        System.out.println(depth(n));
        try {
            Runtime.getRuntime().exec("pause");
        } catch (IOException noSuchProgram) {
        }
    }
}
