//! A process and all its descendants.

use std::collections::HashSet;
use std::ffi::OsString;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

use crate::sim::{Context, Result};

const MAX_KILL_ROUNDS: usize = 200;

pub(super) struct ProcessTree {
    system: System,
    members: HashSet<Pid>,
    /// An environment entry that all members inherit. Without a sandbox, it identifies orphans.
    tag: Option<OsString>,
}

impl ProcessTree {
    pub(super) fn new(tag: Option<OsString>) -> Result<Self> {
        let system = System::new().at(|| "programs cannot be watched on this system")?;
        Ok(Self {
            system,
            members: HashSet::new(),
            tag,
        })
    }

    pub(super) fn add(&mut self, process: u32) {
        self.members.insert(Pid::from_u32(process));
    }

    pub(super) fn refresh(&mut self) {
        let mut wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        if self.tag.is_some() {
            wanted = wanted.with_environ(UpdateKind::OnlyIfNotSet);
        }
        self.system
            .refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let all = self.system.processes();
        self.members.retain(|member| all.contains_key(member));
        loop {
            let known = self.members.len();
            for (&id, process) in all {
                let is_member = |id| self.members.contains(&id);
                let has_tag = |tag| process.environ().contains(tag);
                if process.parent().is_some_and(is_member) || self.tag.as_ref().is_some_and(has_tag)
                {
                    self.members.insert(id);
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
            .iter()
            .filter_map(|&member| self.system.process(member));
        members.filter(|process| process.status() != ProcessStatus::Zombie)
    }

    pub(super) fn size(&self) -> usize {
        self.members.len()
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
