//! What a running tool may do.

use crate::folder::Files;
use crate::{Context, Error, ErrorKind, Result, Workspace};

/// One call of a tool. It is `Sync`, so a tool may share it among threads.
#[derive(Debug)]
pub(crate) struct Call<'a> {
    pub(crate) workspace: &'a Workspace,
    context: &'a Context,
}

impl<'a> Call<'a> {
    pub(crate) fn new(workspace: &'a Workspace, context: &'a Context) -> Self {
        Self { workspace, context }
    }

    pub(crate) fn files(&self) -> &'a Files {
        &self.workspace.files
    }

    pub(crate) fn progress(&self, done: u64, total: Option<u64>, message: &str) {
        self.context.report(done, total, message);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.context.is_cancelled()
    }

    /// Fails once the caller has withdrawn the call.
    pub(crate) fn check_cancelled(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::new(ErrorKind::Cancelled, "the call was cancelled")) } else { Ok(()) }
    }
}
