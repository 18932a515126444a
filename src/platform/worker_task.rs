//! Work that cannot give way, and so must not run where the frames are drawn.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::progress::Progress;
use crate::sim::Result;

/// A question that holds all that its answer depends on.
///
/// A job hands it to [`delegate`](super::delegate). On a desktop the job has a thread of its own, and
/// runs it there. A page has no threads, so it sends the question to a worker: another copy of
/// steplab, which shares no memory with it and can be stopped at any moment.
pub(crate) trait WorkerTask: Serialize + DeserializeOwned {
    type Answer: Serialize + DeserializeOwned;

    async fn run(self, progress: &Progress) -> Result<Self::Answer>;
}
