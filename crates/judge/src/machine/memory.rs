//! How much memory the programs may have together.

use std::fs;
use std::path::Path;

use bytesize::ByteSize;

/// The least that is left for the grader itself, and for limits that are passed for a moment.
const RESERVE: ByteSize = ByteSize::mib(128);

/// Where each version of cgroups is mounted, its controller's name, and its files of limits.
const CGROUPS: [(&str, &str, &[&str]); 2] = [
    ("sys/fs/cgroup", "", &["memory.max", "memory.high"]),
    ("sys/fs/cgroup/memory", "memory", &["memory.limit_in_bytes"]),
];

/// Seven eighths of what is free on the machine or allowed to our cgroup, whichever is less.
/// `root` is `/`, but for tests.
pub(super) fn budget(root: &Path) -> ByteSize {
    let least = available(root).into_iter().chain(cgroup_limits(root)).min().unwrap_or(u64::MAX);
    ByteSize(least.saturating_sub((least / 8).max(RESERVE.as_u64())))
}

fn available(root: &Path) -> Option<u64> {
    let info = fs::read_to_string(root.join("proc/meminfo")).ok()?;
    let field = |name| info.lines().find_map(|line| line.strip_prefix(name));
    let kib = field("MemAvailable:").or_else(|| field("MemTotal:"))?.split_whitespace().next()?;
    Some(kib.parse::<u64>().ok()? << 10)
}

/// Those of our cgroup and of each above it. A container may show its own as the topmost.
fn cgroup_limits(root: &Path) -> Vec<u64> {
    let own = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let mut limits = Vec::new();
    for (mount, controller, files) in CGROUPS {
        let path = own.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
            controllers.split(',').any(|it| it == controller).then_some(path)
        });
        for group in Path::new(path.unwrap_or_default().trim_start_matches('/')).ancestors() {
            let dir = root.join(mount).join(group);
            let texts = files.iter().flat_map(|file| fs::read_to_string(dir.join(file)));
            limits.extend(texts.flat_map(|text| text.trim().parse::<u64>()));
        }
    }
    limits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_of_the_machine_and_its_cgroups_decides() {
        let (two_gib, half_gib) = ("2147483648\n", "536870912\n");
        let nested = ("proc/self/cgroup", "4:cpu,memory:/a/b\n0::/a/b\n");
        for (files, mib) in [
            (&[][..], 7168),
            (&[("proc/meminfo", "MemTotal: 2097152 kB\n")], 1792),
            (&[nested, ("sys/fs/cgroup/a/b/memory.max", "max\n")], 7168),
            (&[nested, ("sys/fs/cgroup/a/memory.max", two_gib)], 1792),
            (&[nested, ("sys/fs/cgroup/other/memory.max", two_gib)], 7168),
            (&[nested, ("sys/fs/cgroup/a/b/memory.high", half_gib)], 384),
            (&[nested, ("sys/fs/cgroup/memory/a/b/memory.limit_in_bytes", two_gib)], 1792),
            (&[nested, ("sys/fs/cgroup/memory/memory.limit_in_bytes", half_gib)], 384),
        ] {
            let root = tempfile::tempdir().unwrap();
            let machine = ("proc/meminfo", "MemTotal: 16777216 kB\nMemAvailable: 8388608 kB\n");
            for (name, text) in [machine].iter().chain(files) {
                let path = root.path().join(name);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
            assert_eq!(budget(root.path()), ByteSize::mib(mib), "{files:?}");
        }
    }
}
