//! The memory that Linux's control groups leave to this process.
//!
//! A group's limit covers all the groups below it. So each limit, from the process's own group up to
//! the root, is compared with the use of the group that sets it. File cache does not count as use,
//! since the kernel gives it back on demand. The kernel's admin guide describes the files, in
//! `cgroup-v2.rst` and `cgroup-v1/memory.rst`.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// What one version of control groups calls its files, and the keys of file cache in `memory.stat`.
struct Version {
    limit: &'static str,
    usage: &'static str,
    cache: [&'static str; 2],
}

const FIRST: Version = Version {
    limit: "memory.limit_in_bytes",
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};
const SECOND: Version = Version {
    limit: "memory.max",
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// The folders of a process's group and of those above it.
struct Groups {
    version: Version,
    folders: Vec<PathBuf>,
}

/// The least that any group of this process has left, or `None` if none has a limit.
pub(super) fn left() -> Option<u64> {
    static GROUPS: LazyLock<Option<Groups>> = LazyLock::new(|| {
        let [memberships, mounts] =
            ["/proc/self/cgroup", "/proc/self/mountinfo"].map(read_to_string);
        Groups::find(&memberships.ok()?, &mounts.ok()?)
    });
    GROUPS.as_ref()?.left()
}

impl Groups {
    /// `memberships` and `mounts` are the texts of `/proc/PID/cgroup` and `/proc/PID/mountinfo`.
    fn find(memberships: &str, mounts: &str) -> Option<Self> {
        let has_memory = |list: &str| list.split(',').any(|word| word == "memory");
        // Each line is `number:controllers:path`, and the second version lists no controller.
        let groups =
            || memberships.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
        let first = groups().find(|(controllers, _)| has_memory(controllers));
        let (_, group) =
            first.or_else(|| groups().find(|(controllers, _)| controllers.is_empty()))?;
        let folders = mounts.lines().find_map(|line| {
            let (mount, source) = line.split_once(" - ")?;
            let (mut mount, mut source) = (mount.split(' ').skip(3), source.split(' '));
            let (root, point) = (mount.next()?, Path::new(mount.next()?));
            let is_wanted = match source.next()? {
                "cgroup" => first.is_some() && has_memory(source.nth(1)?),
                kind => first.is_none() && kind == "cgroup2",
            };
            // A container may see only the part of the tree below `root`.
            let below = Path::new(group).strip_prefix(root).ok().filter(|_| is_wanted)?;
            Some(below.ancestors().map(|group| point.join(group)).collect())
        })?;
        Some(Self { version: if first.is_some() { FIRST } else { SECOND }, folders })
    }

    fn left(&self) -> Option<u64> {
        let Version { limit, usage, cache } = self.version;
        let left_in = |folder: &PathBuf| {
            let number = |file| read_to_string(folder.join(file)).ok()?.trim().parse::<u64>().ok();
            // With no limit, the second version says `max`.
            let (limit, usage) = (number(limit)?, number(usage)?);
            let stat = read_to_string(folder.join("memory.stat")).unwrap_or_default();
            let pairs = stat.lines().filter_map(|line| line.split_once(' '));
            let cached = pairs.filter(|(key, _)| cache.contains(key));
            let cached = cached.filter_map(|(_, bytes)| bytes.parse::<u64>().ok()).sum();
            Some(limit.saturating_sub(usage.saturating_sub(cached)))
        };
        self.folders.iter().filter_map(left_in).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is left in `/job/task`, whose parent has a limit of 1000 and other children.
    fn left_in_a_task(version: &Version, membership: &str, source: &str, task_limit: &str) -> u64 {
        let root = tempfile::tempdir().unwrap();
        for (group, limit, usage, cached) in
            [("job", "1000", 900, 100), ("job/task", task_limit, 50, 5)]
        {
            let folder = root.path().join(group);
            std::fs::create_dir(&folder).unwrap();
            let stat = version.cache.map(|key| format!("{key} {cached}\n")).concat() + "anon 7\n";
            let files = [
                (version.limit, limit),
                (version.usage, &usage.to_string()),
                ("memory.stat", &stat),
            ];
            files.iter().for_each(|(file, text)| std::fs::write(folder.join(file), text).unwrap());
        }
        let mounts = format!(
            "1 0 0:1 / /other rw - cgroup cgroup rw,cpu\n2 0 0:2 /host {} rw shared:1 - {source}\n",
            root.path().display()
        );
        let memberships = format!("2:cpu:/\n{membership}:/host/job/task\n");
        Groups::find(&memberships, &mounts).unwrap().left().unwrap()
    }

    #[test]
    fn each_limit_is_compared_with_the_use_of_its_own_group() {
        for (version, membership, source, unlimited) in [
            (FIRST, "0::/\n1:memory", "cgroup cgroup rw,memory", "9223372036854771712"),
            (SECOND, "0:", "cgroup2 cgroup2 rw", "max"),
        ] {
            assert_eq!(left_in_a_task(&version, membership, source, unlimited), 300);
            assert_eq!(left_in_a_task(&version, membership, source, "100"), 60);
        }
    }
}
