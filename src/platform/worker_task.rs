//! Work that cannot yield, and so must not run on the thread that draws the frames.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::progress::Progress;
use crate::sim::Result;

/// A self-contained task: it holds all the data that its result depends on.
///
/// A job passes the task to [`delegate`](super::delegate). On the desktop it runs on the job's own
/// thread. In a browser it is sent to a Web Worker, which runs another instance of steplab, shares
/// no memory with the page, and can be stopped at any moment.
pub(crate) trait WorkerTask: Serialize + DeserializeOwned {
    type Output: Serialize + DeserializeOwned;

    async fn run(self, progress: &Progress) -> Result<Self::Output>;
}
