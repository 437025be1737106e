import org.junit.jupiter.api.*;

/** Loads the classes of JUnit 5 that most runs need. */
class Warm5 {
    @BeforeEach
    void prepares() {
        Assertions.assertThrows(Exception.class, () -> Integer.parseInt(""));
    }

    @Test
    void fails() {
        Assertions.assertEquals("a" + hashCode(), "b");
    }

    @TestFactory
    java.util.List<DynamicTest> hasCases() {
        return java.util.List.of(DynamicTest.dynamicTest("one", () -> Assertions.assertTrue(true)));
    }
}
