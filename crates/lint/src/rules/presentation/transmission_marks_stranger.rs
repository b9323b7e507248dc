use crate::rules::prelude::*;

rule! {
    /// A Transmission points at a unit that is not the speaker.
    ///
    /// The game flashes a unit of the speaker's type in the location, whoever owns it, and pings it on the minimap. The
    /// rule reports an ordinary type sent at Anywhere, of which only other players have units. It is a warning if the
    /// human has that type's hero, who is probably meant, and otherwise a note.
    name: "transmission-marks-stranger",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "name the speaker's own type, or a location that holds no such unit",
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let Action::Transmission { unit, location: LocationId::ANYWHERE, .. } = action else { return None };
    let listeners = trigger.runners & cx.players.humans;
    if listeners.is_empty() || unit.hero_forms().is_empty() {
        return None;
    }
    let holdings = cx.logic()?.holdings(cx);
    let strangers = holdings.placed(unit);
    if strangers.is_empty() || strangers.meets(cx.players.humans) {
        return None;
    }
    let has_the_hero = unit.hero_forms().iter().any(|&hero| holdings.given(hero).meets(listeners));
    let hit = hit!("this line flashes a {unit} of {}, and pings it on the minimap", names(strangers));
    Some(hit.note_if(!has_the_hero))
}
