/** Loads the classes of JUnit 4 that most runs need. */
public class Warm4 {
    @org.junit.Test(timeout = 60000)
    public void fails() {
        org.junit.Assert.assertEquals("a", "b");
    }
}
