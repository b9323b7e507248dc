//! Lists cut to a size that every client passes on whole.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

/// The bytes of items on a page when the caller gives no `limit`.
pub const PAGE_BYTES: usize = 7 * 1024;

/// The bytes of items on a page whatever the `limit`. A page always has one item, however large.
pub const MAX_PAGE_BYTES: usize = 60 * 1024;

/// The paging arguments of a request: `#[serde(flatten)] paging: Paging`.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Paging {
    pub(crate) offset: Option<usize>,
    pub(crate) limit: Option<usize>,
}

/// A stretch of a list.
#[derive(Debug)]
pub(crate) struct Page {
    pub(crate) items: Vec<Value>,
    pub(crate) total: usize,
    pub(crate) next_offset: Option<usize>,
}

impl Paging {
    /// Counts all of `items`, and renders only those on the page.
    pub(crate) fn page<T>(self, items: impl IntoIterator<Item = T>, render: impl FnMut(T) -> Value) -> Page {
        self.page_within(if self.limit.is_some() { MAX_PAGE_BYTES } else { PAGE_BYTES }, items, render)
    }

    /// The same with another budget, for results that hold several lists.
    pub(crate) fn page_within<T>(
        self,
        mut bytes_left: usize,
        items: impl IntoIterator<Item = T>,
        mut render: impl FnMut(T) -> Value,
    ) -> Page {
        let mut page = Page { items: Vec::new(), total: 0, next_offset: None };
        for (index, item) in items.into_iter().enumerate() {
            page.total = index + 1;
            if index < self.offset.unwrap_or(0) || page.next_offset.is_some() {
                continue;
            }
            let rendered = self.limit.is_none_or(|limit| page.items.len() < limit).then(|| render(item));
            match rendered.map(|value| (printed_size(&value), value)) {
                Some((size, value)) if size <= bytes_left || page.items.is_empty() => {
                    bytes_left = bytes_left.saturating_sub(size);
                    page.items.push(value);
                }
                _ => page.next_offset = Some(index),
            }
        }
        page
    }
}

/// The bytes that `item` takes in a list under a result's key, where each line is indented by four more.
fn printed_size(item: &Value) -> usize {
    format!("{item:#}").lines().map(|line| line.len() + 5).sum::<usize>() + 1
}

impl Page {
    /// `result` with the items under `key`, then `total` and, if the list was cut, `next_offset`.
    ///
    /// A `key` that `result` has already keeps its place.
    pub(crate) fn into_result(self, mut result: Value, key: &str) -> Value {
        result[key] = self.items.into();
        result["total"] = self.total.into();
        if let Some(next_offset) = self.next_offset {
            result["next_offset"] = next_offset.into();
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn row(index: usize) -> Value {
        json!({"index": index, "text": "x".repeat(index % 300)})
    }

    #[test]
    fn following_next_offset_gives_each_item_once_in_small_results() {
        let (mut offset, mut seen) = (Some(0), Vec::new());
        while offset.is_some() {
            let page = Paging { offset, limit: None }.page(0..1000, row);
            offset = page.next_offset;
            seen.extend(page.items.clone());
            let result = page.into_result(json!({}), "rows");
            assert_eq!(result["total"], 1000);
            assert!(format!("{result:#}").len() < PAGE_BYTES + 100);
        }
        assert_eq!(seen, (0..1000).map(row).collect::<Vec<_>>());
    }

    #[test]
    fn a_limit_is_kept_and_a_huge_one_is_clamped() {
        let page = |offset, limit| Paging { offset: Some(offset), limit: Some(limit) }.page(0..10_000, row);
        assert_eq!(page(5, 2).items, [row(5), row(6)]);
        assert_eq!(page(5, 2).next_offset, Some(7));
        assert_eq!(page(9_998, 2).next_offset, None);
        assert!(page(usize::MAX, 2).items.is_empty());
        assert!((100..1000).contains(&page(0, usize::MAX).items.len()));
    }
}
