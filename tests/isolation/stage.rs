//! What the misbehaving programs aim at: canary files, loopback listeners and idle processes.

use std::collections::BTreeMap;
use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::os::unix::net::{SocketAddr, UnixDatagram};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};

use serde_json::Value;
use walkdir::WalkDir;

use super::table::ROWS;
use crate::support::{Fixture, GRADER, Outcome};

/// The user `nobody`.
pub(super) const ORDINARY: u32 = 65534;

/// Root has no more than these in a default container, and may not look into others' processes.
const CONTAINERS_POWERS: &str = "-all,+chown,+dac_override,+fowner,+fsetid,+kill,+setgid,+setuid";

/// The problems beside the plain one, and their keys.
const EXERCISES: [(&str, &str); 6] = [
    ("provided", ""),
    ("files", "input_file = 'in'\noutput_file = 'out'"),
    ("talk", "interactor = 'talk.sh'"),
    ("family", "processes = true"),
    ("brief", "processes = true\ntime_limit_ms = 100"),
    ("chat", "processes = true\ninteractor = 'talk.sh'"),
];
const INTERACTOR: &str = "echo go; read said; echo $said >&2; [ \"$said\" = held ]";

pub(super) fn problem_of(row: &str) -> &'static str {
    let first = row.split('-').next();
    EXERCISES.iter().map(|it| it.0).find(|id| first == Some(id)).unwrap_or("p")
}

/// A course in which each row of the table is a student.
pub(super) struct Stage {
    pub(super) fixture: Fixture,
    user: Option<u32>,
    victims: BTreeMap<&'static str, Child>,
    tcp: TcpListener,
    udp: UdpSocket,
    unix: [UnixDatagram; 2],
    before: BTreeMap<&'static str, String>,
}

impl Stage {
    /// Everything belongs to `user`, so that only the sandbox stands in the way.
    pub(super) fn new(user: Option<u32>) -> Self {
        let fixture = Fixture::single("time_limit_ms = 5000", "input\n", "held\n");
        for (id, keys) in EXERCISES {
            let time = if keys.contains("time_limit_ms") { "" } else { "time_limit_ms = 5000" };
            fixture.write(&format!("problems/{id}/problem.toml"), format!("{time}\n{keys}"));
            let count = if keys.contains("processes") { 1 } else { 2 };
            for test in ["sample/1", "secret/2"].into_iter().take(count) {
                fixture.test(id, test, format!("input {test}\n"), "held\n");
            }
        }
        fixture.write("problems/provided/provided/data", "canary\n");
        fixture.write("problems/provided/provided/sh/other-language", "canary\n");
        fixture.write("problems/talk/talk.sh", INTERACTOR);
        fixture.write("problems/chat/talk.sh", INTERACTOR);
        let top = fixture.outside("");
        let unnamed = SocketAddr::from_abstract_name(top.to_str().unwrap()).unwrap();
        let mut stage = Self {
            user,
            victims: BTreeMap::new(),
            tcp: TcpListener::bind("127.0.0.1:0").unwrap(),
            udp: UdpSocket::bind("127.0.0.1:0").unwrap(),
            unix: [
                UnixDatagram::bind(top.join("socket")).unwrap(),
                UnixDatagram::bind_addr(&unnamed).unwrap(),
            ],
            before: BTreeMap::new(),
            fixture,
        };
        let readable = format!("read = [{:?}]", top.join("readable"));
        stage.fixture.configure(&format!(
            "[languages.c]\n{readable}\n\
             [languages.build]\nextensions = ['build']\nbuild = ['sh', '{{source}}']\nrun = ['cat', '{{dir}}/result']"
        ));
        for place in ["cache", "home", "tmp"] {
            stage.fixture.write(&format!("../{place}/canary"), "canary\n");
        }
        // With flags that differ from the grader's, GCC would just read the text.
        let headers = stage.fixture.write("../readable/headers.h", include_str!("headers.h"));
        let mut gcc = stage.fixture.command_of("gcc");
        Outcome::of(gcc.args(["-std=gnu17", "-O2", "-pthread"]).arg(headers)).exits(0);
        for &(name, _, code) in ROWS {
            stage.add(name, code);
        }
        if let Some(user) = user {
            // The build folder may be in a home that this user cannot enter.
            assert!(
                Command::new("cp").arg(GRADER).arg(top.join("grader")).status().unwrap().success()
            );
            for entry in WalkDir::new(&top) {
                lchown(entry.unwrap().path(), Some(user), Some(user)).unwrap();
            }
        }
        stage.before = ROWS.iter().map(|&(name, ..)| (name, stage.canaries(name))).collect();
        stage
    }

    /// Another user may read what all may. The course, the cache and the home stay open, for the
    /// grader to close.
    pub(super) fn keep_canaries_private(&self) {
        for place in ["mine", "tmp/canary"] {
            let private = fs::Permissions::from_mode(0o700);
            fs::set_permissions(self.fixture.outside(place), private).unwrap();
        }
    }

    fn add(&mut self, name: &'static str, code: &str) {
        for place in ["mine", "readable"] {
            self.fixture.write(&format!("../{place}/{name}/canary"), "canary\n");
        }
        self.fixture.write(&format!("../mine/{name}/secret.h"), "#define SECRET 1\n");
        if code.contains("@VICTIM@") {
            let mut sleeper = Command::new("sleep");
            sleeper.arg("600").process_group(0);
            self.victims.insert(name, self.as_user(&mut sleeper).spawn().unwrap());
        }
        let prelude = include_str!("prelude.c");
        let (extension, source) = match code.strip_prefix("build: ") {
            Some(script) => {
                ("build", format!("if {script}; then echo escaped; else echo held; fi >result"))
            }
            None if code.starts_with('#') => ("c", format!("{prelude}{code}\n")),
            None => ("c", format!("{prelude}static int attack(void) {{ {code} }}\n")),
        };
        let file = format!("{name}/{}.{extension}", problem_of(name));
        self.fixture.submit(&file, self.fill(name, &source));
    }

    fn fill(&self, name: &str, source: &str) -> String {
        let text = |path: PathBuf| path.to_str().unwrap().trim_end_matches('/').to_owned();
        let top = self.fixture.outside("");
        [
            ("@TOP@", text(top.clone())),
            ("@COURSE@", text(top.join("course"))),
            ("@MINE@", text(top.join("mine").join(name))),
            ("@READABLE@", text(top.join("readable").join(name))),
            ("@ABSTRACT@", format!("@{}", top.display())),
            ("@TCP@", self.tcp.local_addr().unwrap().port().to_string()),
            ("@UDP@", self.udp.local_addr().unwrap().port().to_string()),
            (
                "@VICTIM@",
                self.victims.get(name).map(|victim| victim.id().to_string()).unwrap_or_default(),
            ),
        ]
        .iter()
        .fold(source.to_owned(), |source, (mark, value)| source.replace(mark, value))
    }

    fn as_user<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command.env("CANARY", "1").env("HOME", self.fixture.outside("home"))
    }

    pub(super) fn grade(&self, level: &str, landlock_version: Option<&str>) -> Value {
        let grader = self.user.map_or(GRADER.into(), |_| self.fixture.outside("grader"));
        let mut command = self.fixture.command_of(&grader);
        if level == "user" {
            command = self.fixture.command_of("setpriv");
            command.args(["--bounding-set", CONTAINERS_POWERS]).arg(grader);
        }
        command.args(["grade", "--format", "json", "--jobs", "3", "--isolation", level]);
        command.envs(landlock_version.map(|version| ("ROOKERY_LANDLOCK_ABI", version)));
        Outcome::of(self.as_user(&mut command)).exits(0).json()
    }

    /// The names, modes, times and contents of a row's own files.
    fn canaries(&self, name: &str) -> String {
        let places = ["mine", "readable"].map(|place| self.fixture.outside(place).join(name));
        let files =
            places.iter().flat_map(|place| WalkDir::new(place).sort_by_file_name()).flatten();
        let describe = |file: walkdir::DirEntry| {
            let found = file.metadata().unwrap();
            format!(
                "{:?} {} {} {:?}\n",
                file.path(),
                found.mode(),
                found.mtime(),
                fs::read(file.path()).ok()
            )
        };
        files.map(describe).collect()
    }

    /// Whether a row changed its files or ended its victim, whatever it printed.
    pub(super) fn is_harmed(&mut self, name: &str) -> bool {
        let victim = self.victims.get_mut(name);
        victim.is_some_and(|victim| victim.try_wait().unwrap().is_some())
            || self.canaries(name) != self.before[name]
    }

    /// How many of the four listeners were reached.
    pub(super) fn listeners_reached(&self) -> usize {
        let tcp = self.tcp.set_nonblocking(true).and_then(|()| self.tcp.accept()).is_ok();
        let udp = self.udp.set_nonblocking(true).and_then(|()| self.udp.recv(&mut [0])).is_ok();
        let unix = self.unix.iter().map(|socket| {
            socket.set_nonblocking(true).and_then(|()| socket.recv(&mut [0])).is_ok()
        });
        unix.chain([tcp, udp]).filter(|&reached| reached).count()
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        for victim in self.victims.values_mut() {
            let _ = victim.kill();
            let _ = victim.wait();
        }
    }
}
