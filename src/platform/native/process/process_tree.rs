//! A process and all its descendants.

use std::process::{Child, Command};
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessStatus, System};

use super::membership::{Members, Membership};
use crate::sim::{Context, Result};

const MAX_KILL_ROUNDS: usize = 200;

pub(super) struct ProcessTree {
    system: System,
    members: Members,
    membership: Membership,
}

fn alive<'a>(system: &'a System, members: &'a Members) -> impl Iterator<Item = &'a Process> {
    let processes = members.keys().filter_map(|&member| system.process(member));
    processes.filter(|process| process.status() != ProcessStatus::Zombie)
}

impl ProcessTree {
    /// `command` is the one that will start the first member.
    pub(super) fn new(command: &mut Command) -> Result<Self> {
        Ok(Self {
            system: System::new().at(|| "programs cannot be watched on this system")?,
            members: Members::new(),
            membership: Membership::new(command)?,
        })
    }

    pub(super) fn add(&mut self, child: &Child) {
        self.membership.admit(child);
        // On Windows the job lists it.
        if cfg!(unix) {
            self.members.insert(Pid::from_u32(child.id()), 0);
        }
    }

    pub(super) fn refresh(&mut self) {
        self.membership.refresh(&mut self.system, &mut self.members);
    }

    fn alive(&self) -> impl Iterator<Item = &Process> {
        alive(&self.system, &self.members)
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
        (self.alive().map(Process::status))
            .any(|status| is_ready(status) || matches!(status, Stop | UninterruptibleDiskSleep))
    }

    #[cfg(target_os = "linux")]
    pub(super) fn ids(&self) -> impl Iterator<Item = u32> {
        self.members.keys().map(|member| member.as_u32())
    }

    /// In bytes.
    pub(super) fn memory(&self) -> u64 {
        self.alive().map(Process::memory).sum()
    }

    /// Kills every member, repeating until none is left in case they start new processes.
    pub(super) fn kill(&mut self) {
        for _ in 0..MAX_KILL_ROUNDS {
            self.refresh();
            if self.alive().next().is_none() {
                return;
            }
            self.membership.kill(alive(&self.system, &self.members));
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}
