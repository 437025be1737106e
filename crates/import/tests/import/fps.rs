//! FPS XML.

use bytesize::ByteSize;
use rookery_files::Error;

use crate::package::Import;
use crate::support::{assert_error, write};

const SAMPLE: &str = "<sample_input>1 2</sample_input><sample_output>3</sample_output>";

fn xml(items: &[&str]) -> String {
    let items: String = items.iter().map(|item| format!("<item>{item}</item>\r\n")).collect();
    format!(
        "\r\n<?xml version='1.0' encoding='UTF-8'?>\r\n\
         <!DOCTYPE fps PUBLIC '-//example//EN' 'fps.dtd'>\r\n<fps version='1.2'>\r\n{items}</fps>"
    )
}

fn import(items: &[&str]) -> Result<Import, Error> {
    Import::from("set.xml", |dir| write(&dir.join("set.xml"), xml(items)))
}

#[test]
fn html_stays_one_block_of_markdown() {
    let parts = "<description><![CDATA[Add\n\n\t<b>a</b>]]></description><input>One\n\nTwo</input>";
    let import = import(&[&format!("<title>A</title>{parts}{SAMPLE}")]).unwrap();
    let text = "# A\n\n<div>Add&#10;\n\t<b>a</b></div>\n\n## Input\n\nOne\n\nTwo\n";
    assert_eq!(import.read("statement.md"), text);
}

#[test]
fn a_whole_item() {
    let import = import(&["<title><![CDATA[A + B]]></title>
        <time_limit unit='s'><![CDATA[1.500]]></time_limit>
        <memory_limit unit='mb'>32</memory_limit>
        <description><![CDATA[<p>Add.<img src=\"/up/a.jpg\"></p>]]></description>
        <input>Two numbers</input><hint/>
        <img><src>/up/a.jpg</src><base64>QUJD\nREVG</base64></img>
        <sample_input>\n  <![CDATA[1 2]]>\n  </sample_input><sample_output>3</sample_output>
        <test_input>1 2\r\n</test_input><test_input><![CDATA[ 5 \r\n5]]></test_input><test_input/>
        <test_output>3</test_output><test_output>10</test_output><test_output>0</test_output>
        <solution language='Python'>one</solution><solution language='C++'>two</solution>
        <solution language='C++'>three</solution><solution language='Ruby'>four</solution>
        <prepend language='Python'>zero</prepend><template language='C'>five</template>
        <spj language='C'>six</spj>"])
    .unwrap();
    let problem = import.problem();
    assert_eq!((import.all[0].id.as_str(), problem.title.as_str()), ("a-b", "A + B"));
    assert_eq!(
        (problem.rules.limits.time.as_millis(), problem.rules.limits.memory),
        (1500, ByteSize::mib(32))
    );
    assert_eq!(
        import.tests(),
        ["sample/1: 1 2\n -> 3\n", "secret/2:  5 \n5\n -> 10\n", "secret/3:  -> 0\n"]
    );
    assert_eq!(
        import.solutions(),
        ["accepted/solution-2.cpp", "accepted/solution.cpp", "accepted/solution.py"]
    );
    let kept = [
        "solutions/accepted/solution.py",
        "provided/secret/python/prepend.py",
        "starter/solution.c",
    ];
    assert_eq!(kept.map(|name| import.read(name).trim().to_owned()), ["one", "zero", "five"]);
    assert_eq!(import.checker(), "checker/checker.c Hustoj");
    assert_eq!(
        import.read("statement.md"),
        "# A + B\n\n<p>Add.<img src=\"data:image/jpeg;base64,QUJDREVG\"></p>\n\n\
         ## Input\n\nTwo numbers\n"
    );
    import.assert_notes(&["solution.rb", "which no kit has"]);
}

#[test]
fn limits_come_in_either_unit_or_none() {
    for (limits, millis, kib) in [
        ("<time_limit>2</time_limit><memory_limit>64</memory_limit>", 2000, 65536),
        (
            "<time_limit unit='MS'>250</time_limit><memory_limit unit='kb'>9000</memory_limit>",
            250,
            9000,
        ),
    ] {
        let import = import(&[&format!("{limits}{SAMPLE}")]).unwrap();
        let limits = import.problem().rules.limits;
        assert_eq!((limits.time.as_millis(), limits.memory), (millis, ByteSize::kib(kib)));
        import.assert_notes(&["every test is a sample"]);
    }
    let tiny = import(&[&format!("<memory_limit>1</memory_limit>{SAMPLE}")]).unwrap();
    tiny.assert_notes(&["nearest possible to the package's 1024", "no time limit"]);
}

#[test]
fn named_tests_are_paired_by_name() {
    let import =
        import(&["<test_input name='b'>2</test_input><test_input name='../a'>1</test_input>
        <test_output name='../a'>one</test_output><test_output name='b'>two</test_output>"]);
    assert_eq!(import.unwrap().tests(), ["secret/a: 1\n -> one\n", "secret/b: 2\n -> two\n"]);
}

#[test]
fn one_bad_item_does_not_stop_the_others() {
    let good = format!("<title>求和</title>{SAMPLE}");
    let bad = format!("<title>Guess</title>{SAMPLE}<interactor language='C++'>talk</interactor>");
    let import = import(&[&good, &bad, &good]).unwrap();
    let ids: Vec<_> = import.all.iter().map(|it| it.id.as_str()).collect();
    assert_eq!(ids, ["求和", "求和-2"]);
    import
        .assert_refused("set.xml:6: `Guess`: the problem cannot be judged without its interactor");
    assert_error(self::import(&[&bad, &bad]), None, "no problem in it can be imported");
}

#[test]
fn no_two_items_answer_to_one_name() {
    let items = ["a-b", "A_B"].map(|title| format!("<title>{title}</title>{SAMPLE}"));
    assert_eq!(import(&[&items[0], &items[1]]).unwrap().all[1].id, "a_b-2");
}

#[test]
fn a_bad_item_is_named_with_its_line() {
    for (item, words) in [
        ("<title>Empty</title><sample_input/><sample_output/>", "neither tests nor samples"),
        ("<test_input>1</test_input><test_input>2</test_input><test_output/>", "2 <test_input>"),
        ("<time_limit unit='min'>1</time_limit>", "<time_limit> is `1 min`"),
        ("<spj language='Ruby'>begin</spj>", "checker.rb is in an unknown language"),
        ("<tpj language='C++'>#include \"testlib.h\"</tpj>", "needs testlib.h"),
        ("<title>a & b</title>", "not valid XML"),
    ] {
        assert_error(import(&[item]), Some(5), words);
    }
}

#[test]
fn testlib_is_taken_from_beside_the_package() {
    let item = format!("{SAMPLE}<tpj language='C++'>#include \"testlib.h\"</tpj>");
    let import = Import::from("set.xml", |dir| {
        write(&dir.join("set.xml"), xml(&[&item]));
        write(&dir.join("testlib.h"), "// a stand-in");
    });
    let import = import.unwrap();
    assert_eq!(import.checker(), "checker/checker.cpp Testlib");
    assert_eq!(import.read("checker/testlib.h"), "// a stand-in");
}

#[test]
fn files_may_be_in_gbk_or_in_a_zip() {
    let text = xml(&[&format!("<title>求和</title>{SAMPLE}")]).replace("UTF-8", "GBK");
    let gbk = encoding_rs::GBK.encode(&text).0;
    let import = Import::from("a.xml", |dir| write(&dir.join("a.xml"), &gbk)).unwrap();
    assert_eq!(import.problem().title, "求和");
    let two = Import::of(&[("a.xml", &text), ("more/b.xml", &text), ("notes.txt", "")]).unwrap();
    assert_eq!(two.all.len(), 2);
    assert!(two.note.unwrap().contains("notes.txt"));
}

#[test]
fn a_wrapper_that_is_left_out_is_named() {
    let wrappers = "<append language='Ruby'>a</append><append language='C++'>b</append>
        <append language='Clang++'>c</append>";
    let import = import(&[&format!("{SAMPLE}{wrappers}")]).unwrap();
    import.assert_notes(&["`append` for Ruby is left out", "`append` for Clang++ is left out"]);
}
