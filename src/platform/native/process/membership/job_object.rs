//! Keeps the members in a job object. Windows ends them when it is closed, even if steplab is killed.
//!
//! A parent's id would be no guide there, because it is given to another process once it is free.

use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command};

use sysinfo::{Pid, Process, ProcessesToUpdate, System};
use win32job::{ExtendedLimitInfo, Job};

use super::{Members, resource_use};
use crate::sim::{Context, Result};

pub(in super::super) struct Membership {
    /// `None` once the members have been killed.
    job: Option<Job>,
}

impl Membership {
    pub(in super::super) fn new(_: &mut Command) -> Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
        let job = job.at(|| "programs cannot be watched on this system")?;
        Ok(Self { job: Some(job) })
    }

    pub(in super::super) fn admit(&self, child: &Child) {
        if let Some(job) = &self.job {
            // It fails if the process has already ended.
            _ = job.assign_process(child.as_raw_handle() as isize);
        }
    }

    pub(in super::super) fn refresh(&mut self, system: &mut System, members: &mut Members) {
        let ids = match self.job.as_ref().map(Job::query_process_id_list) {
            Some(Ok(ids)) => ids.into_iter().map(Pid::from).collect(),
            _ => members.keys().copied().collect::<Vec<_>>(),
        };
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&ids), true, resource_use());
        // What a process used before it was first seen went on starting it.
        let seen = |id| {
            let so_far = system.process(id)?.accumulated_cpu_time();
            Some((id, members.get(&id).copied().unwrap_or(so_far)))
        };
        *members = ids.into_iter().filter_map(seen).collect();
    }

    pub(in super::super) fn kill<'a>(&mut self, _: impl Iterator<Item = &'a Process>) {
        self.job = None;
    }
}
