//! Lint's findings about the ground, in the result of an edit.

use star_edit_chk::Scenario;
use star_edit_lint::GroundCheck;

use crate::prelude::*;

/// A call warns about the ground this many times at most.
const WARNINGS_SHOWN: usize = 12;

pub(crate) fn ground_check(scenario: &Scenario<'_>) -> GroundCheck {
    GroundCheck::new(scenario, WARNINGS_SHOWN)
}

pub(crate) fn report_ground(edit: &mut Edit<'_, '_>, check: GroundCheck) {
    let (findings, left_out) = check.finish();
    if left_out > 0 {
        edit.note(format!("{left_out} more warnings about the ground are left out."));
    }
    for finding in findings {
        edit.warn(Warning::Finding(finding));
    }
}
