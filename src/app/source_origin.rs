//! Where the source of a new recording came from.

use std::sync::Arc;

use crate::runner::LoadedProgram;
use crate::trace::Sources;

pub(super) enum SourceOrigin {
    Files(LoadedProgram),
    /// With the program that it is an edit of, if any.
    Editor {
        sources: Arc<Sources>,
        base: Option<Arc<Sources>>,
    },
    /// It was recorded or marked before.
    Earlier,
}
