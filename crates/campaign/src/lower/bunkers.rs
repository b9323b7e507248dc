//! Sending each Bunker's crew inside as the mission starts.

use star_edit_triggers::AiScript;

use super::Lowerer;
use crate::logic::{AreaKind, Check, Effect};

const ENTER_CLOSEST_BUNKER: AiScript = AiScript(*b"EnBk");

impl Lowerer<'_> {
    /// A script acts on the units of the player who runs it, so each Bunker's owner runs its own.
    pub(super) fn garrisons(&mut self) {
        for (number, garrison) in (1..).zip(&self.stage.garrisons) {
            let label = format!("Bunker {number}");
            let area = self.program.area(AreaKind::Generated, &label, garrison.area, garrison.span);
            let enter = Effect::RunScript(ENTER_CLOSEST_BUNKER, area);
            self.program.rule(&label, garrison.span, [Check::Always], [enter]).run_by(garrison.owner);
        }
    }
}
