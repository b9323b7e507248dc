//! Lists cut to a size that every client passes on whole.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The bytes of items on a page when the caller gives no `limit`.
pub const PAGE_BYTES: usize = 7 * 1024;

/// The bytes of items on a page whatever the `limit`. A page always has one item, however large.
pub const MAX_PAGE_BYTES: usize = 60 * 1024;

/// The paging arguments of a request: `#[serde(flatten)] paging: Paging`.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Paging {
    pub(crate) offset: Option<usize>,
    limit: Option<usize>,
}

/// A stretch of a list.
#[derive(Debug)]
pub(crate) struct Page<T> {
    pub(crate) items: Vec<T>,
    pub(crate) position: PagePosition,
}

/// The paging keys of a result: `#[serde(flatten)] position: PagePosition`.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct PagePosition {
    /// The length of the whole list.
    pub total: usize,
    /// Where the next page starts, if the list was cut.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<usize>,
}

impl Paging {
    /// The same, with at most `limit` items unless the caller has given a limit.
    pub(crate) fn or_limit(self, limit: usize) -> Self {
        Self { limit: self.limit().or(Some(limit)), ..self }
    }

    /// Counts all of `items`, and renders only those on the page.
    pub(crate) fn page<T, R: Serialize>(
        self,
        items: impl IntoIterator<Item = T>,
        render: impl FnMut(T) -> R,
    ) -> Page<R> {
        self.page_within(self.budget(PAGE_BYTES), items, render)
    }

    /// The most items on a page. Some clients send 0 for a number that they do not mean to give.
    pub(crate) fn limit(self) -> Option<usize> {
        self.limit.filter(|&limit| limit > 0)
    }

    pub(crate) fn is_first_page(self) -> bool {
        self.offset.unwrap_or(0) == 0
    }

    /// The bytes of a page: `usual`, unless the caller has asked for a number of items.
    pub(crate) fn budget(self, usual: usize) -> usize {
        if self.limit().is_some() { MAX_PAGE_BYTES } else { usual }
    }

    /// The same with another budget, for results that hold several lists.
    pub(crate) fn page_within<T, R: Serialize>(
        self,
        mut bytes_left: usize,
        items: impl IntoIterator<Item = T>,
        mut render: impl FnMut(T) -> R,
    ) -> Page<R> {
        let mut shown = Vec::new();
        let mut position = PagePosition::default();
        for (index, item) in items.into_iter().enumerate() {
            position.total = index + 1;
            if index < self.offset.unwrap_or(0) || position.next_offset.is_some() {
                continue;
            }
            if self.limit() == Some(shown.len()) {
                position.next_offset = Some(index);
                continue;
            }
            let rendered = render(item);
            let size = printed_size(&rendered);
            if size > bytes_left && !shown.is_empty() {
                position.next_offset = Some(index);
                continue;
            }
            bytes_left = bytes_left.saturating_sub(size);
            shown.push(rendered);
        }
        Page { items: shown, position }
    }
}

/// The bytes that `item` takes in a list under a result's key, where each line is indented by four more.
fn printed_size(item: &impl Serialize) -> usize {
    let printed = serde_json::to_string_pretty(item).unwrap_or_default();
    printed.lines().map(|line| line.len() + 5).sum::<usize>() + 1
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn row(index: usize) -> Value {
        json!({"index": index, "text": "x".repeat(index % 300)})
    }

    #[test]
    fn following_next_offset_gives_each_item_once_in_small_results() {
        let (mut offset, mut seen) = (Some(0), Vec::new());
        while offset.is_some() {
            let page = Paging { offset, limit: None }.page(0..1000, row);
            offset = page.position.next_offset;
            seen.extend(page.items.clone());
            assert_eq!(page.position.total, 1000);
            let result = json!({"rows": page.items});
            assert!(format!("{result:#}").len() < PAGE_BYTES + 100);
        }
        assert_eq!(seen, (0..1000).map(row).collect::<Vec<_>>());
    }

    #[test]
    fn a_limit_is_kept_and_a_huge_one_is_clamped() {
        let page = |offset, limit| Paging { offset: Some(offset), limit: Some(limit) }.page(0..10_000, row);
        assert_eq!(page(5, 2).items, [row(5), row(6)]);
        assert_eq!(page(5, 2).position.next_offset, Some(7));
        assert_eq!(page(9_998, 2).position.next_offset, None);
        assert!(!page(5, 0).items.is_empty(), "a limit of 0 would never get past its page");
        assert!(page(usize::MAX, 2).items.is_empty());
        assert!((100..1000).contains(&page(0, usize::MAX).items.len()));
    }
}
