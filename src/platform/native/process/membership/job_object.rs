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
        if let Some(Ok(ids)) = self.job.as_ref().map(Job::query_process_id_list) {
            let seen = |id| (id, members.get(&id).copied().unwrap_or(0));
            *members = ids.into_iter().map(Pid::from).map(seen).collect();
        }
        let ids: Vec<_> = members.keys().copied().collect();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&ids), true, resource_use());
        members.retain(|&member, _| system.process(member).is_some());
    }

    pub(in super::super) fn kill<'a>(&mut self, _: impl Iterator<Item = &'a Process>) {
        self.job = None;
    }
}
