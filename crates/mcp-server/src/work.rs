//! Runs a synchronous operation without holding up other requests.

use std::time::Duration;

use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer};
use star_edit_ops::{Context, Progress};
use tokio::sync::watch;

/// Reports that come faster than this are merged into the latest.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Starts `work` on another thread at once. If it panics the request is still answered, which rmcp would not see to.
pub(crate) fn apart<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> impl Future<Output = Result<T, ErrorData>> {
    let thread = tokio::task::spawn_blocking(work);
    async { thread.await.map_err(|bug| ErrorData::internal_error(format!("this is a bug in Star-Edit: {bug}"), None)) }
}

/// As [`apart`], and `work` can use the context to report progress and to learn that it was cancelled.
pub(crate) async fn in_touch<T: Send + 'static>(
    request: &RequestContext<RoleServer>,
    context: Context,
    work: impl FnOnce(&Context) -> T + Send + 'static,
) -> Result<T, ErrorData> {
    // The token is also cancelled when this future is dropped, as it is when the server stops.
    let cancelled = request.ct.child_token();
    let _cancel_on_drop = cancelled.clone().drop_guard();
    let context = context.cancel_when(move || cancelled.is_cancelled());
    let Some(token) = request.meta.get_progress_token() else { return apart(move || work(&context)).await };

    let (reporter, mut reports) = watch::channel(None);
    let context = context.on_progress(move |progress| drop(reporter.send(Some(progress))));
    let mut finished = std::pin::pin!(apart(move || work(&context)));
    // The channel closes when the work ends, so no report can follow the result.
    while reports.changed().await.is_ok() {
        let Some(Progress { done, total, message, .. }) = reports.borrow_and_update().clone() else { continue };
        let mut report = ProgressNotificationParam::new(token.clone(), done as f64).with_message(message);
        report.total = total.map(|total| total as f64);
        let _ = request.peer.notify_progress(report).await;
        if let Ok(result) = tokio::time::timeout(PROGRESS_INTERVAL, &mut finished).await {
            return result;
        }
    }
    finished.await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_costs_one_request() {
        let error = apart::<()>(|| panic!("out of bounds")).await.unwrap_err();
        assert!(error.message.contains("out of bounds"), "{error}");
        assert_eq!(apart(|| 7).await, Ok(7));
    }
}
