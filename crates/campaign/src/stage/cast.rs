//! The cast on the stage. Triggers tell a character from everybody else only by its unit type.

use super::Stage;
use crate::diagnostic::Fault;

impl Stage<'_> {
    /// A cast member's name, used as a place, is where that member starts.
    pub(super) fn follow_cast(&mut self) {
        let cast = &self.plan.names.cast;
        for (id, place) in self.plan.names.places.iter() {
            if self.points.contains_key(&id) {
                continue;
            }
            let body = cast.find(&place.description).and_then(|member| cast.members[member].body);
            match self.terrain.objects().iter().find(|object| Some(object.unit) == body) {
                Some(object) => _ = self.points.insert(id, object.position),
                None => {
                    let message = format!("`{}` is not on the map at the start, so it is no place", *place.description);
                    self.refuse(Fault::new(message), place.description.span);
                }
            }
        }
    }

    pub(super) fn check_cast(&mut self) {
        for member in &self.plan.names.cast.members {
            let Some(body) = member.body else { continue };
            let on_map = self.terrain.objects().iter().filter(|object| object.unit == body).count();
            if on_map <= 1 && !self.arrivals().any(|squad| squad.unit == body && squad.member.is_none()) {
                continue;
            }
            let last = self.placed.iter().rfind(|placed| placed.object.unit == body);
            let span = last.map_or(member.name.span, |placed| placed.span);
            let name = member.name.as_str();
            let help = format!(
                "triggers tell characters apart by their unit: place each once, and give them a unit that nobody else \
                 has. To give several one name, take it out of `cast` and write names = {{ {:?} = {name:?} }}",
                *member.written.unit,
            );
            self.refuse(Fault::new(format!("{name} is a {body}, and this mission has another one")).help(help), span);
        }
    }
}
