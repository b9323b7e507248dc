//! Comparing names, and finding the one that was probably meant.

use super::quotable;

const MOST_SUGGESTIONS: usize = 4;
/// A name that is less alike than this is never suggested.
const LEAST_LIKENESS: f64 = 0.5;
/// A name that is this much less alike than the best one would only distract.
const LARGEST_GAP_TO_BEST: f64 = 0.15;
/// A part of a name needs this many bytes to count as a hint at the whole.
const SHORTEST_PART: usize = 3;

/// The characters of [`fold`], without allocating.
pub fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// What is left of a name when letter case, spaces and punctuation are ignored.
pub fn fold(name: &str) -> String {
    folded(name).collect()
}

/// Whether two names differ only in letter case, spaces and punctuation.
pub fn same_name(one: &str, other: &str) -> bool {
    folded(one).eq(folded(other))
}

/// The candidate that `text` most likely stands for, if any is close.
pub fn closest<'a>(text: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(text, candidates).first().copied()
}

/// The few candidates that resemble `text`, best first.
pub fn nearest<'a>(text: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    nearest_by_spelling(text, candidates.into_iter().map(|name| (name, name)))
}

/// As [`nearest`], for things with several spellings. Each candidate is a spelling to compare with, and the name to
/// suggest if that spelling is close.
pub fn nearest_by_spelling<'a>(text: &str, candidates: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<&'a str> {
    rank_by_likeness(text, &mut candidates.into_iter())
}

fn rank_by_likeness<'a>(text: &str, candidates: &mut dyn Iterator<Item = (&'a str, &'a str)>) -> Vec<&'a str> {
    // Only the start of a name is compared, since the cost is the product of the two lengths.
    let wanted = fold(&quotable(text));
    let mut scored = Vec::new();
    for (spelling, name) in candidates {
        scored.push((likeness(&wanted, &fold(&quotable(spelling))), name));
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));

    let best = scored.first().map_or(0.0, |(score, _)| *score);
    let floor = LEAST_LIKENESS.max(best - LARGEST_GAP_TO_BEST);
    let mut names = Vec::new();
    for (score, name) in scored {
        if score < floor || names.len() == MOST_SUGGESTIONS {
            break;
        }
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// From 0 to 1. A slip of the keyboard scores high, and so does a part of the name.
fn likeness(wanted: &str, known: &str) -> f64 {
    let longest = wanted.chars().count().max(known.chars().count());
    if longest == 0 {
        return 0.0;
    }
    let as_slip = 1.0 - edit_distance(wanted, known) as f64 / longest as f64;
    let (short, long) = if wanted.len() < known.len() { (wanted, known) } else { (known, wanted) };
    if short.len() < SHORTEST_PART || !long.contains(short) {
        return as_slip;
    }
    let as_part = 0.6 + 0.35 * short.len() as f64 / long.len() as f64;
    as_slip.max(as_part)
}

/// How many slips lie between two texts: a character added, dropped or changed, or two neighbours swapped.
///
/// This is the optimal string alignment distance. Its cost is the product of the two lengths.
pub fn edit_distance(one: &str, other: &str) -> usize {
    let one: Vec<char> = one.chars().collect();
    let other: Vec<char> = other.chars().collect();
    // Each row holds the distances from one prefix of `one` to every prefix of `other`.
    let mut row: Vec<usize> = (0..=other.len()).collect();
    let mut previous = row.clone();
    let mut before_previous = row.clone();
    for i in 0..one.len() {
        std::mem::swap(&mut before_previous, &mut previous);
        std::mem::swap(&mut previous, &mut row);
        row[0] = i + 1;
        for j in 0..other.len() {
            let changed = previous[j] + usize::from(one[i] != other[j]);
            let mut least = changed.min(previous[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && one[i] == other[j - 1] && one[i - 1] == other[j] {
                least = least.min(before_previous[j - 1] + 1);
            }
            row[j + 1] = least;
        }
    }
    row[other.len()]
}
