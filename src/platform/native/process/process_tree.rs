//! A process and all that it has started.

use std::collections::HashSet;
use std::ffi::OsString;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

use crate::sim::{Context, Result};

const MAX_ROUNDS_OF_KILLING: usize = 200;

pub(super) struct ProcessTree {
    system: System,
    members: HashSet<Pid>,
    /// An entry of their environment. With no sandbox, it finds those whose parents have ended.
    badge: Option<OsString>,
}

impl ProcessTree {
    pub(super) fn new(badge: Option<OsString>) -> Result<Self> {
        let system = System::new().at(|| "programs cannot be watched on this system")?;
        Ok(Self {
            system,
            members: HashSet::new(),
            badge,
        })
    }

    pub(super) fn adopt(&mut self, process: u32) {
        self.members.insert(Pid::from_u32(process));
    }

    pub(super) fn look_again(&mut self) {
        let mut wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        if self.badge.is_some() {
            wanted = wanted.with_environ(UpdateKind::OnlyIfNotSet);
        }
        self.system
            .refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let all = self.system.processes();
        self.members.retain(|member| all.contains_key(member));
        loop {
            let known = self.members.len();
            for (&id, process) in all {
                if process
                    .parent()
                    .is_some_and(|parent| self.members.contains(&parent))
                    || self
                        .badge
                        .as_ref()
                        .is_some_and(|badge| process.environ().contains(badge))
                {
                    self.members.insert(id);
                }
            }
            if self.members.len() == known {
                break;
            }
        }
    }

    fn living(&self) -> impl Iterator<Item = &sysinfo::Process> {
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
        self.living().map(sysinfo::Process::memory).sum()
    }

    /// Returns once they are gone.
    pub(super) fn kill(&mut self) {
        for _ in 0..MAX_ROUNDS_OF_KILLING {
            self.look_again();
            if self.living().next().is_none() {
                return;
            }
            for process in self.living() {
                process.kill();
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}
