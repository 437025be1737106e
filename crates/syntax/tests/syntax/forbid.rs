//! What is a use, and what is not.

use rookery_syntax::{File, Surroundings, first_forbidden};

use crate::dialect;

/// An extension, a rule, the line of its first use or 0, and the source.
#[rustfmt::skip]
const TABLE: &[(&str, &str, usize, &str)] = &[
    ("py", "math.gcd", 1, "from math import gcd\nprint(gcd(4, 6))"),
    ("py", "math.gcd", 2, "import math\nprint(math.gcd(4, 6))"),
    ("py", "math.gcd", 2, "import os, math as m\nprint(m . gcd(4, 6))"),
    ("py", "math.gcd", 2, "from math import (sqrt,\n gcd as g)\nprint(g(4, 6))"),
    ("py", "math.gcd", 2, "from math import *\nprint(gcd(4, 6))"),
    ("py", "math.gcd", 3, "import math\ndef gcd(a, b):\n    return math.gcd(a, b)"),
    ("py", "math.gcd", 2, "import math\ng = math.gcd"),
    ("py", "math.gcd", 2, "import math\nprint(f'{math.gcd(4, 6)}')"),
    ("py", "math.gcd", 2, "def f():\n    from math import gcd"),
    ("py", "math.gcd", 0, "from math import *\ndef gcd(a, b): return a\nprint(gcd(4, 6))"),
    ("py", "math.gcd", 0, "import math # math.gcd\n\"\"\"math.gcd\"\"\"\nprint('math.gcd', math.gcd2, math.lcm(1))"),
    ("py", "math.gcd", 0, "print(gcd(4, 6))"),
    ("py", "gcd", 3, "import math\ndef gcd(a, b):\n    return math.gcd(a, b)"),
    ("py", "math", 1, "import math as m"),
    ("py", "math", 1, "from math import sqrt"),
    ("py", "math", 0, "import cmath\nmath = 3\nprint(math)"),
    ("py", "os.path", 1, "import os.path"),
    ("py", "sort", 2, "def sort(xs):\n    xs.sort()"),
    ("py", "sort", 0, "def sort(xs): return xs\nprint(sort([]), sorted([]), dict(sort=1))"),
    ("py", "sort", 0, "class A:\n    def sort(self): pass\nA().sort()\na = A()\na.sort()"),
    ("py", "sorted", 2, "class A:\n    def sorted(self): return sorted(self.all)"),
    ("py", "sum", 1, "sum = sum([1])"),
    ("py", "sum", 0, "sum = 0\nfor i in [1]:\n    sum += i\nprint(sum)"),
    ("py", "max", 2, "def f(max): return max\nprint(max(1, 2))"),
    ("py", "max", 0, "class A:\n    def f(self):\n        self.max = 1\n        return self.max"),
    ("py", "gcd", 0, "gcd = lambda a, b: gcd(b, a % b) if b else a\nprint(gcd(1, 2))"),
    ("py", "for", 1, "print([i for i in range(3)])"),
    ("py", "while", 0, "meanwhile = 'while'"),
    ("py", "sorted", 2, "print((\nsorted(a"),
    ("c", "goto", 2, "int main() {\nend: goto end; }"),
    ("c", "goto", 0, "/* goto */ int goto_end; char *s = \"goto\"; // goto"),
    ("c", "qsort", 1, "#define ORDER(a) qsort(a, 1, 1, 0)\nint main() {}"),
    ("c", "qsort", 0, "#define WORD \"qsort\" // qsort\nint main() {}"),
    ("c", "qsort", 0, "void qsort(int *a);\nint main() { qsort(0); }\nvoid qsort(int *a) {}"),
    ("c", "strlen", 0, "static unsigned *strlen(char *s) { return strlen(s); }"),
    ("c", "abs", 1, "int abs(int);\nint main() { return abs(1); }"),
    ("c", "max", 0, "#define max(a, b) a\nint main() { return max(1, 2); }"),
    ("c", "max", 0, "struct s { int max; };\nint f(struct s *p) { return p->max; }"),
    ("c", "pow", 0, "int main() { int a, pow = 1; pow *= 2; return pow; }"),
    ("c", "string.h", 2, "#include <stdio.h>\n#  include <string.h>\n"),
    ("c", "string.h", 1, "#include \"string.h\"\n"),
    ("c", "string", 0, "#include <string.h>\n"),
    ("c", "double", 1, "double d;"),
    ("c", "long", 1, "unsigned long d;"),
    ("cpp", "string.h", 1, "#include <cstring>\n"),
    ("cpp", "algorithm", 1, "#include<algorithm>\n"),
    ("cpp", "bits/stdc++.h", 1, "#include <bits/stdc++.h>\n"),
    ("cpp", "sort", 2, "#include <algorithm>\nint main() { std::sort(a, b); }"),
    ("cpp", "std::sort", 2, "using namespace std;\nint main() { sort(a, b); }"),
    ("cpp", "std::sort", 1, "using std::sort;"),
    ("cpp", "std::sort", 2, "namespace s = std;\nint main() { s::sort(a, b); }"),
    ("cpp", "sort", 2, "void sort(int *a, int *b) {\n std::sort(a, b); }"),
    ("cpp", "sort", 2, "void sort(vector<int> &v) {\n sort(v.begin(), v.end()); }"),
    ("cpp", "sort", 0, "template <class T> void sort(T &v, int n = 0) {}\nint main() { sort(v); sort(v, 1); ::sort(v); stable_sort(a, b); }"),
    ("cpp", "sort", 0, "struct A { void sort(); };\nvoid A::sort() {}\nint main() { A a; a.sort(); }"),
    ("cpp", "sort", 0, "namespace mine { void sort() {} }\nint main() { mine::sort(); }"),
    ("cpp", "gcd", 0, "int main() { auto gcd = [&](int a) { return gcd(a); }; gcd(1); }"),
    ("cpp", "vector", 1, "std::vector<int> v;"),
    ("cpp", "stack", 0, "struct stack { int a; };\nstack s; int main() { stack t; }"),
    ("cpp", "count", 0, "int main() { vector<int> count(26); count[0]++; }"),
    ("java", "sort", 2, "class A { static void sort(int[] a) {\n Arrays.sort(a); } }"),
    ("java", "sort", 2, "class A { static void sort(int[] a) {\n java.util.Arrays.sort(a); } }"),
    ("java", "sort", 0, "class A { void sort() { sort(); this.sort(); new A().sort(); A.sort(); A a = null; a.sort(); } }"),
    ("java", "Arrays.sort", 1, "import static java.util.Arrays.sort;"),
    ("java", "Arrays.sort", 2, "import static java.util.Arrays.*;\nclass A { void f() { sort(a); } }"),
    ("java", "java.util.Arrays.sort", 2, "import java.util.*;\nclass A { void f() { Arrays.sort(a); } }"),
    ("java", "java.util.TreeMap", 2, "import java.util.*;\nclass A { TreeMap<A, A> m; }"),
    ("java", "java.util.Stack", 0, "import java.util.*;\nclass Stack {} class A { Stack s = new Stack(); }"),
    ("java", "BigInteger", 1, "import java.math.BigInteger;"),
    ("java", "Math.pow", 1, "class A { Object f = (F) Math::pow; }"),
    ("cpp", "std::sort", 1, "using namespace std; void f() { ranges::sort(v); }"),
    ("cpp", "max", 0, "enum class Op { min, max }; Op f() { return Op::max; }"),
    ("rs", "sort", 1, "fn sort(v: &mut [u8]) { v.sort(); }"),
    ("rs", "sort", 1, "fn main() { println!(\"{:?}\", v.sort()); }"),
    ("rs", "std::collections::HashMap", 2, "use std::{io::{self, Read},\n collections::HashMap as M};"),
    ("rs", "std::collections::HashMap", 2, "use std::collections::*;\nfn main() { HashMap::new(); }"),
    ("rs", "unsafe", 1, "fn main() { unsafe {} }"),
    ("rs", "sort", 0, "mod m { pub fn sort() {} }\nfn main() { m::sort(); let s = \"sort\"; }"),
    ("go", "sort", 2, "package main\nimport \"sort\""),
    ("go", "sort.Ints", 3, "package main\nimport (\"fmt\"; s \"sort\")\nfunc main() { s.Ints(a) }"),
    ("go", "math/big", 2, "package main\nimport \"math/big\""),
    ("go", "max", 0, "package main\nfunc main() { min, max := 1, 2; println(max, min) }"),
    ("js", "sort", 1, "function sort(a) { return a.sort(); }"),
    ("js", "fs.readFileSync", 2, "const f = require('fs');\nf.readFileSync(0);"),
    ("js", "fs.readFileSync", 1, "const { readFileSync: r } = require('node:fs');"),
    ("js", "fs.readFileSync", 1, "require('fs').readFileSync(0);"),
    ("js", "fs", 1, "import * as f from 'fs';"),
    ("js", "Math.max", 1, "console.log(`${Math.max(1, 2)}`);"),
    ("js", "sort", 0, "const o = { sort: 1 }; console.log(o.sort, /sort/, `sort`);"),
    ("pas", "math", 1, "uses SysUtils, Math;\nbegin end."),
    ("pas", "goto", 2, "label 1;\nbegin GOTO 1; end."),
    ("pas", "max", 0, "function Max(a: integer): integer; begin max := a; end;\nbegin { max } writeln(MAX(1)); end."),
    ("cpp", "stack", 0, "vector<int> stack(n);\nint main() { vector<int> a(n), stack(n); stack[0] = stack.size() < 2; }"),
    ("cpp", "stack", 1, "int main() { stack<int> stack; }"),
    ("cpp", "max", 0, "int b = std::numeric_limits<long long>::max();"),
    ("cpp", "sort", 0, "namespace my { void sort(int *) {} }\nusing my::sort;"),
    ("cpp", "sort", 2, "struct L { void sort(int a, int b) { sort(a, b); } };\nint main() { sort(a, a + 2); }"),
    ("cpp", "sort", 0, "struct L { void sort(); void f(); };\nvoid L::sort() {}\nvoid L::f() { sort(); }"),
    ("cpp", "std::sort", 1, "int main() { std::ranges::sort(v); }"),
    ("c", "qsort", 5, "#pragma region qsort\n#if 0\nvoid f() { qsort(0); }\n#else\nvoid f() { qsort(0); }\n#endif\n"),
    ("c", "abs", 0, "#define STEP(x) (abs += (x))\nint main() { int abs = 0; STEP(1); }"),
    ("py", "sum", 0, "class A:\n    def f(self):\n        self.sum, self.n = 0, 0\nprint(R(1).sum)"),
    ("py", "max", 0, "print(r.max < 3)"),
    ("py", "ranges", 1, "ranges.ranges()"),
    ("py", "max", 0, "def f():\n    global max\n    max = 3\nprint(max)"),
    ("py", "max", 0, "class A:\n    @property\n    def max(self): pass\n    @max.setter\n    def max(self, v): pass"),
    ("rs", "max", 0, "fn main() { if let Some(max) = a { println!(\"{}\", max); } match a { max => max } }"),
    ("js", "sum", 0, "let sum = 0, text = require('fs').readFileSync(0); console.log(sum);"),
    ("js", "max", 0, "max = 0; function f() { return { max }; } console.log(f().max);"),
    ("java", "reverse", 2, "class A { static String reverse(String s) {\n return new StringBuilder(s).reverse().toString(); } }"),
    ("java", "sort", 2, "class A { static void sort(List<Integer> a) {\n a.sort(null); } }"),
    ("java", "sort", 0, "class A<T> { void sort() {} void f(A<String> a) { a.sort(); var b = a; b.sort(); List<T> c = new A(); c.sort(); } }"),
    ("java", "Math.max", 2, "import static java.lang.Math.*;\nclass A { void f() { int max = 0; max = max(max, 1); } }"),
    ("cpp", "sum", 0, "int main() { auto f = [sum = 42, &b = c] { return sum; }; }"),
    ("cpp", "sum", 1, "int main() { auto f = [a = sum(1)] { return a; }; }"),
    ("cpp", "sum", 0, "template <class... T> int f(T... sum) { return (sum + ...); }"),
    ("cpp", "sum", 0, "int main() { for (auto &[k, sum] : m) sum++; }"),
    ("cpp", "sum", 0, "int main() { switch (1) { case 1: int sum = 0; sum++; } }"),
    ("cpp", "sum", 0, "int main() { if (int sum = f()) return sum; }"),
    ("py", "sum", 0, "match 42:\n    case sum:\n        print(sum)"),
    ("py", "sum", 0, "match a:\n    case [1, *sum] if sum: print(sum)"),
    ("py", "sum", 0, "match a:\n    case {'k': 1 as sum}: print(sum)"),
    ("py", "sum", 0, "match a:\n    case P(sum=x): print(x)"),
    ("py", "sum", 2, "match a:\n    case x if sum(x): pass"),
    ("py", "list", 2, "match a:\n    case list(): pass"),
    ("py", "sum", 0, "def f(**sum): return sum"),
    ("py", "sum", 0, "try: pass\nexcept E as sum: print(sum)"),
    ("py", "sum", 0, "f = lambda sum=0: sum"),
    ("java", "sum", 0, "class A { int f(Object o) { return o instanceof Integer sum ? sum : 0; } }"),
    ("java", "sum", 0, "class A { void f(Object o) { switch (o) { case Integer sum: g(sum); } } }"),
    ("java", "sum", 0, "class A { void f(Object o) { if (o instanceof P(int sum)) g(sum); } }"),
    ("java", "sum", 0, "class A { void f() { g(sum -> 1 + sum); } }"),
    ("js", "sum", 0, "function f(sum = 0) { return sum; }"),
    ("js", "sum", 0, "function f(...sum) { return sum; }"),
    ("js", "sum", 0, "const { a: sum } = b; g(sum);"),
    ("rs", "sum", 0, "fn f() { let P { sum } = p; g(sum); }"),
    ("rs", "sum", 0, "fn f() { match a { sum @ 1..=9 => g(sum) } }"),
    ("cpp", "max", 0, "using L = std::numeric_limits<int>;\nint a = L::max(), b = (L::max)(), c = std::mt19937::max();"),
    ("cpp", "min", 0, "typedef numeric_limits<int> lim;\nint a = lim::min(), b = numeric_limits<decltype(a + a + a + a)>::min();"),
    ("cpp", "max", 2, "using L = std::numeric_limits<int>;\nint a = std::max(L::max(), 1);"),
    ("py", "list", 0, "def f(a: list[str], *b: dict[int, list] | None, c: list = 0) -> list:\n    d: list[int] = []"),
    ("py", "list", 2, "def f(a: list[str]):\n    b: list = list(a)"),
    ("py", "list", 1, "def f(a: int = list()): pass"),
    ("py", "collections", 0, "if TYPE_CHECKING:\n    import collections\na: collections.deque"),
    ("py", "sorted", 4, "if False:\n    sorted(a)\nelse:\n    sorted(a)"),
    ("java", "sort", 2, "class A { void f() { if (false) { if (a) b(); else Arrays.sort(a); }\n Arrays.sort(a); } }"),
    ("rs", "sort", 3, "#[cfg(test)]\nmod tests { fn t() { v.sort(); } }\nfn main() { v.sort(); }"),
    ("c", "string.h", 0, "#if 0\n#include <string.h>\n#if 1\nit's { old\n#else\n#endif\n#include <string.h>\n#endif"),
    ("c", "string.h", 0, "#if 1\n#else\n#include <string.h>\n#endif"),
    ("c", "string.h", 0, "#ifndef ONLINE_JUDGE\n#include <string.h>\n#endif"),
    ("c", "string.h", 0, "#if defined(LOCAL) || _WIN32 && __X\n#include <string.h>\n#endif"),
    ("c", "string.h", 0, "#define LEVEL 1 // 2\n#if LEVEL > 1\n#include <string.h>\n#endif"),
    ("c", "string.h", 3, "#define DEBUG\n#ifdef DEBUG\n#include <string.h>\n#endif"),
    ("c", "string.h", 4, "#if 0\n#include <string.h>\n#elif !defined LOCAL\n#include <string.h>\n#endif"),
    ("c", "string.h", 2, "#ifdef ONLINE_JUDGE\n#include <string.h>\n#endif"),
    ("c", "string.h", 2, "#if __STDC_VERSION__ > 1\n#include <string.h>\n#endif"),
    ("c", "string.h", 4, "/*\n#if 0\n*/\n#include <string.h>\n/*\n#endif\n*/"),
    ("c", "strlen", 4, "#if 0\nint strlen(char *s) { return 0; }\n#endif\nint main() { strlen(s); }"),
    ("cs", "Array.Sort", 2, "class A { static void Sort(int[] a) {\n Array.Sort(a); } }"),
    ("cs", "Sort", 0, "class A { static void Sort(int[] a) { Sort(a); } } // Array.Sort\n\"Sort\""),
    ("cs", "System.Linq", 1, "using System.Linq;"),
    ("sh", "sort", 2, "# sort\ncat | sort -n"),
    ("sh", "sort", 0, "sort() { :; }\nsort; echo 'sort' resort"),
];

#[test]
fn a_use_is_found_on_its_line_and_nothing_else_is() {
    let wrong = TABLE.iter().filter_map(|&(name, rule, line, text)| {
        let rules = [rule.to_owned()];
        let flags = ["-DONLINE_JUDGE".to_owned()];
        let around = Surroundings { flags: &flags, ..Surroundings::default() };
        let found = first_forbidden(dialect(name), &[File { name, text }], around, &rules);
        let found = found.map_or(0, |it| it.line);
        (found != line).then(|| format!("{rule} on line {found}, not {line}: {text}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn what_another_file_of_the_program_defines_is_its_own() {
    let rules = ["sort".to_owned(), "heapq".to_owned()];
    let main = "from helpers import sort\nimport helpers, heapq\nsort([]); helpers.sort([])";
    let main = File { name: "main.py", text: main };
    let helpers = File { name: "helpers.py", text: "def sort(xs): return xs" };
    let heap = |text| File { name: "heapq.py", text };
    let find = |own: &[File<'_>], provided: &[File<'_>]| {
        let around = Surroundings { provided, ..Surroundings::default() };
        first_forbidden(dialect("py"), own, around, &rules).map(|it| (it.rule, it.file, it.line))
    };
    assert_eq!(find(&[main, helpers, heap("")], &[]), None);
    assert_eq!(find(&[main], &[helpers, heap("[].sort()")]), None);
    let [sets, calls] = ["sort = 1", "sort([])"].map(|text| File { name: "a.py", text });
    assert_eq!(find(&[sets, calls], &[]), Some(("sort", 1, 1)));
    assert_eq!(find(&[main, helpers], &[]), Some(("heapq", 0, 2)));
    assert_eq!(find(&[main, helpers, heap("\n[].sort()")], &[]), Some(("sort", 2, 2)));
}

#[test]
fn a_language_with_no_grammar_says_what_its_comments_are() {
    let (comments, rules) = (["--".to_owned(), "--[[ ]]".to_owned()], ["table.sort".to_owned()]);
    let lua = rookery_syntax::Dialect { grammar: None, comments: &comments };
    let text = "-- table.sort\n--[[\ntable.sort ]]\nn = #t; table.sort(t)";
    assert_eq!(
        first_forbidden(lua, &[File { name: "", text }], Surroundings::default(), &rules)
            .unwrap()
            .line,
        4
    );
}

#[test]
fn a_use_that_the_starter_has_is_not_the_students() {
    let rules = ["sorted", "math"].map(String::from);
    let given = "import math\ndef add(xs):\n    pass\ndef read():\n    return sorted(input('?'))\n";
    let starter = [File { name: "add.py", text: given }];
    for (old, new, line) in [
        ("pass", "return 1", 0),
        ("read", "take", 0),
        ("sorted(input('?'))", "sorted(  # in order\n        input(\"?\")\n    )", 0),
        ("pass", "return sorted(xs)", 3),
        ("pass", "return sorted(input('?'))", 3),
        ("pass", "from math import gcd", 3),
        ("input('?')", "add(1)", 5),
    ] {
        let text = &given.replace(old, new);
        let around = Surroundings { starter: &starter, ..Surroundings::default() };
        let found = first_forbidden(dialect("py"), &[File { name: "a.py", text }], around, &rules);
        assert_eq!(found.map_or(0, |it| it.line), line, "{text}");
    }
}

#[test]
fn a_trial_that_never_runs_is_no_use() {
    let rules = ["sort".to_owned()];
    let java = "class A { static void main(String[] a) { Arrays.sort(a); } }";
    for (name, text, driver, is_use) in [
        ("py", "if __name__ == '__main__':\n    [].sort()", "import py", false),
        ("cpp", "int main() { std::sort(a, b); }", "int main() {}", false),
        ("java", java, "class B { static void main(String[] a) {} }", false),
        ("java", java, "class B { static void main(String[] a) { A.main(a); } }", true),
    ] {
        let provided = &[File { name: "driver", text: driver }];
        let found = [name, "driver"].map(|entry| {
            let around = Surroundings { provided, entry: Some(entry), ..Surroundings::default() };
            first_forbidden(dialect(name), &[File { name, text }], around, &rules).is_some()
        });
        assert_eq!(found, [true, is_use], "{text} {driver}");
    }
}

#[test]
fn python_sees_another_modules_name_only_through_an_import() {
    let (rules, stats) = (["sum".to_owned()], File { name: "stats.py", text: "def sum(xs): pass" });
    for (import, is_use) in
        [("import stats", true), ("from stats import sum", false), ("from stats import *", false)]
    {
        let main = File { name: "main.py", text: &format!("{import}\nprint(sum([1]))") };
        let found = first_forbidden(dialect("py"), &[main, stats], Surroundings::default(), &rules);
        assert_eq!(found.is_some(), is_use, "{import}");
    }
}
