//! A process and all its descendants.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

use crate::sim::{Context, Result};

const MAX_KILL_ROUNDS: usize = 200;

pub(super) struct ProcessTree {
    system: System,
    /// The processor time that each member had used when it was last seen, in milliseconds.
    members: HashMap<Pid, u64>,
    /// The processes that are older than the tree. Looking at them would be most of a check's cost.
    strangers: HashSet<Pid>,
    /// An environment entry that all members inherit. Without a sandbox, it identifies orphans.
    tag: Option<OsString>,
}

/// Every process's id, on a system that can list them without reading anything about them.
fn all_ids() -> Option<HashSet<Pid>> {
    let entries = std::fs::read_dir("/proc")
        .ok()
        .filter(|_| cfg!(target_os = "linux"))?;
    let ids = entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    Some(ids.collect())
}

impl ProcessTree {
    /// Call this before the first member is started.
    pub(super) fn new(tag: Option<OsString>) -> Result<Self> {
        let system = System::new().at(|| "programs cannot be watched on this system")?;
        Ok(Self {
            system,
            members: HashMap::new(),
            strangers: all_ids().unwrap_or_default(),
            tag,
        })
    }

    pub(super) fn add(&mut self, process: u32) {
        self.members.insert(Pid::from_u32(process), 0);
    }

    pub(super) fn refresh(&mut self) {
        let mut wanted = ProcessRefreshKind::nothing()
            .without_tasks()
            .with_memory()
            .with_cpu();
        if self.tag.is_some() {
            wanted = wanted.with_environ(UpdateKind::OnlyIfNotSet);
        }
        let ids = all_ids().map(|mut ids| {
            // The id of a stranger that has ended may be given to a member.
            self.strangers
                .retain(|id| ids.contains(id) && !self.members.contains_key(id));
            ids.extend(self.members.keys().chain(self.system.processes().keys()));
            ids.difference(&self.strangers).copied().collect::<Vec<_>>()
        });
        let which = ids
            .as_deref()
            .map_or(ProcessesToUpdate::All, ProcessesToUpdate::Some);
        self.system.refresh_processes_specifics(which, true, wanted);
        let all = self.system.processes();
        self.members.retain(|member, _| all.contains_key(member));
        loop {
            let known = self.members.len();
            for (&id, process) in all {
                let is_member = |id| self.members.contains_key(&id);
                let has_tag = |tag| process.environ().contains(tag);
                if process.parent().is_some_and(is_member) || self.tag.as_ref().is_some_and(has_tag)
                {
                    self.members.entry(id).or_default();
                }
            }
            if self.members.len() == known {
                break;
            }
        }
    }

    fn alive(&self) -> impl Iterator<Item = &sysinfo::Process> {
        let members = self
            .members
            .keys()
            .filter_map(|&member| self.system.process(member));
        members.filter(|process| process.status() != ProcessStatus::Zombie)
    }

    pub(super) fn size(&self) -> usize {
        self.members.len()
    }

    /// The processor time that the members have used since the last call.
    pub(super) fn new_processor_time(&mut self) -> Duration {
        let new = self.members.iter_mut().filter_map(|(&member, seen)| {
            let total = self.system.process(member)?.accumulated_cpu_time();
            Some(total.saturating_sub(std::mem::replace(seen, total)))
        });
        Duration::from_millis(new.sum())
    }

    /// Whether a member is waiting for a free processor, or has been suspended from outside.
    pub(super) fn is_held_up(&self) -> bool {
        use ProcessStatus::{Stop, UninterruptibleDiskSleep};
        // Windows reports every process as running, and macOS every process that has not ended.
        let is_ready = |status| cfg!(target_os = "linux") && status == ProcessStatus::Run;
        (self.alive().map(sysinfo::Process::status))
            .any(|status| is_ready(status) || matches!(status, Stop | UninterruptibleDiskSleep))
    }

    #[cfg(target_os = "linux")]
    pub(super) fn ids(&self) -> impl Iterator<Item = u32> {
        self.members.keys().map(|member| member.as_u32())
    }

    /// In bytes.
    pub(super) fn memory(&self) -> u64 {
        self.alive().map(sysinfo::Process::memory).sum()
    }

    /// Kills every member, repeating until none is left in case they start new processes.
    pub(super) fn kill(&mut self) {
        for _ in 0..MAX_KILL_ROUNDS {
            self.refresh();
            if self.alive().next().is_none() {
                return;
            }
            for process in self.alive() {
                process.kill();
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}
