use crate::rules::prelude::*;

rule! {
    /// An AI script that works on a place is run without one.
    ///
    /// Town scripts build around their location, and most commands pick their units by it. Blizzard's missions always
    /// give one. Some maps that people play do not, so this is no error.
    name: "script-needs-location",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "use Run AI Script At Location; for a town script the location is the computer's own base",
    unconfirmed: Some("The game does not enforce it, and what such a script then does is not known."),
    checks: &[Check::Action(check)],
}

fn check(_: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let Action::RunAiScript { ai_script } = action else { return None };
    let facts = ai_script.facts().filter(|facts| facts.needs_location)?;
    Some(hit!("the computer has no place for \"{}\" to work on, since it is run without a location", facts.name))
}
