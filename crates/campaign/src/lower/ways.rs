//! Conditions as the game can test them. A trigger needs all its conditions, so each `or` takes another trigger.

use star_edit_triggers::Comparison;

use super::{Lowerer, Site};
use crate::logic::{Check, Effect, Quantity};

/// Ways for a test to hold: it does if all checks of any one of them do.
pub(super) type Ways = Vec<Vec<Check>>;

/// Where combining conditions would give more ways than this, a flag stands for one of them.
const MAX_COMBINED_WAYS: usize = 32;
/// The most ways to share a number out among several counts.
const MAX_SHARES: usize = 256;

pub(super) fn always() -> Ways {
    vec![Vec::new()]
}

pub(super) fn only(check: Check) -> Ways {
    vec![vec![check]]
}

fn product(left: &Ways, right: &Ways) -> Ways {
    left.iter().flat_map(|left| right.iter().map(move |right| [left.as_slice(), right].concat())).collect()
}

impl Lowerer<'_> {
    pub(super) fn both(&mut self, mut left: Ways, mut right: Ways, site: Site<'_>) -> Ways {
        while left.len() > 1 && right.len() > 1 && left.len() * right.len() > MAX_COMBINED_WAYS {
            let larger = if left.len() > right.len() { &mut left } else { &mut right };
            *larger = only(self.as_one_check(larger, site));
        }
        product(&left, &right)
    }

    /// A flag that is set for the rest of a cycle in which one of the ways holds.
    fn as_one_check(&mut self, ways: &Ways, site: Site<'_>) -> Check {
        let label = format!("{}: part of the condition", site.label);
        let flag = self.program.passing_flag(&label, site.span);
        for way in ways {
            self.program.rule(&label, site.span, [site.gate, way].concat(), [Effect::Set(flag)]).repeating();
        }
        Check::IsSet(flag)
    }

    /// The ways in which none of `ways` holds.
    pub(super) fn opposite(&mut self, ways: &Ways, site: Site<'_>) -> Ways {
        let mut opposite = always();
        for way in ways {
            let one_fails: Ways = way.iter().flat_map(|&check| opposites(check)).map(|check| vec![check]).collect();
            if opposite.len() * one_fails.len() > MAX_COMBINED_WAYS {
                return vec![opposites(self.as_one_check(ways, site))];
            }
            opposite = product(&opposite, &one_fails);
            opposite.retain(|way| !contradicts_itself(way));
        }
        // A passenger counts as at least 1 and as at most 0 at once. The plain opposite stays, for the search to follow.
        let sees_passengers =
            |check: &Check| matches!(check, Check::Compare(Quantity::UnitsAt(_, unit, _), ..) if !unit.is_class());
        if ways.iter().flatten().any(sees_passengers) {
            opposite = product(&opposite, &vec![opposites(self.as_one_check(ways, site))]);
        }
        opposite
    }
}

fn contradicts_itself(way: &[Check]) -> bool {
    way.iter().any(|check| matches!(*check, Check::IsSet(flag) if way.contains(&Check::IsClear(flag))))
}

/// The checks of which one holds if this one does not.
fn opposites(check: Check) -> Vec<Check> {
    match check {
        Check::Always => Vec::new(),
        Check::IsSet(flag) => vec![Check::IsClear(flag)],
        Check::IsClear(flag) => vec![Check::IsSet(flag)],
        Check::Compare(quantity, comparison, amount) => {
            let below = amount.checked_sub(1).filter(|_| comparison != Comparison::AT_MOST);
            let above = amount.checked_add(1).filter(|_| comparison != Comparison::AT_LEAST);
            below
                .map(|most| quantity.at_most(most))
                .into_iter()
                .chain(above.map(|least| quantity.at_least(least)))
                .collect()
        }
    }
}

/// The game cannot add counts up, so there is a way for each manner in which they can come to `total`.
pub(super) fn together_at_least(counts: &[Quantity], total: u32) -> Ways {
    let way = |shares: Vec<u32>| {
        let needed = counts.iter().zip(shares).filter(|(_, share)| *share > 0);
        needed.map(|(count, share)| count.at_least(share)).collect()
    };
    shares(counts.len(), total).into_iter().map(way).collect()
}

pub(super) fn together_at_most(counts: &[Quantity], total: u32) -> Ways {
    let way = |shares: Vec<u32>| counts.iter().zip(shares).map(|(count, share)| count.at_most(share)).collect();
    shares(counts.len(), total).into_iter().map(way).collect()
}

/// Every way to write `total` as a sum of so many parts, those with a large first part first. Where there would be too
/// many, the later parts go in larger steps, and a condition on mixed counts then comes true a little late.
fn shares(parts: usize, total: u32) -> Vec<Vec<u32>> {
    let mut step = 1_u32;
    loop {
        let mut found = Vec::new();
        share_out(&mut vec![0; parts], 1, total, step, &mut found);
        if found.len() <= MAX_SHARES || step >= total {
            return found;
        }
        step = step.saturating_mul(2);
    }
}

/// Chooses the part at `index` and all later ones. The first part takes what is left.
fn share_out(parts: &mut Vec<u32>, index: usize, left: u32, step: u32, found: &mut Vec<Vec<u32>>) {
    if index >= parts.len() {
        if let Some(first) = parts.first_mut() {
            *first = left;
            found.push(parts.clone());
        }
        return;
    }
    for share in (0..left).step_by(step as usize).chain([left]) {
        if found.len() > MAX_SHARES {
            return;
        }
        parts[index] = share;
        share_out(parts, index + 1, left - share, step, found);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_are_complete_while_few_and_bounded_when_many() {
        assert_eq!(shares(2, 2), [[2, 0], [1, 1], [0, 2]]);
        assert_eq!(shares(3, 4).len(), 15);
        let many = shares(4, u32::MAX);
        assert!(many.len() <= MAX_SHARES && many.contains(&vec![0, 0, 0, u32::MAX]));
    }
}
