//! Which processes a program has started, and how they are all ended.

#[cfg(unix)]
mod descent;
#[cfg(windows)]
mod job_object;

use std::collections::HashMap;

use sysinfo::{Pid, ProcessRefreshKind};

#[cfg(unix)]
pub(super) use self::descent::Membership;
#[cfg(windows)]
pub(super) use self::job_object::Membership;

/// The processor time that each member had used when it was last seen, in milliseconds.
pub(super) type Members = HashMap<Pid, u64>;

fn resource_use() -> ProcessRefreshKind {
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    nothing.with_memory().with_cpu()
}
