//! How the search weighs one way of meeting a condition against another. The numbers have no unit: only their order and
//! their sums matter. The cheapest plan is tried first, so a cost says how far-fetched a way is, not how long it takes.

/// What players do.
pub(crate) mod event {
    /// The first human moves a unit of its own. Another human's costs one more.
    pub(crate) const MOVE_OWN_UNIT: u32 = 10;
    /// A human walks its units out of a location.
    pub(crate) const WITHDRAW: u32 = 12;
    /// A computer's unit arrives where an Order sent it.
    pub(crate) const ARRIVE_AS_ORDERED: u32 = 15;
    pub(crate) const KILL_ENEMY: u32 = 15;
    pub(crate) const RESCUE: u32 = 20;
    pub(crate) const PICK_UP_ITEM: u32 = 20;
    pub(crate) const GATHER_OR_SPEND: u32 = 20;
    /// Up to this cost an event is simply taken, without looking at what triggers could do instead.
    pub(crate) const OBVIOUS: u32 = 25;
    pub(crate) const BUILD: u32 = 30;
    /// An enemy that is under an Order is drawn somewhere else.
    pub(crate) const DIVERT_ENEMY: u32 = 40;
    pub(crate) const KILL_FRIEND: u32 = 45;
    /// Added when fewer units can go than are needed.
    pub(crate) const TOO_FEW_UNITS: u32 = 60;
    /// An enemy that stands still is drawn from its post.
    pub(crate) const LURE_ENEMY: u32 = 70;
    pub(crate) const LEAVE_THE_GAME: u32 = 80;
}

/// Letting time pass.
pub(crate) mod wait {
    pub(crate) const FOR_A_CLOCK: u32 = 5;
    /// One more for each so many game seconds.
    pub(crate) const SECONDS_PER_POINT: u32 = 120;
    /// For triggers that the caller has said run by themselves.
    pub(crate) const FOR_PLUMBING: u32 = 20;
}

/// How much less than all that is needed an action achieves, on top of the cost of making its trigger run.
pub(crate) mod action {
    /// It meets the condition outright.
    pub(crate) const EXACT: u32 = 0;
    pub(crate) const TOGGLE_SWITCH: u32 = 2;
    pub(crate) const RANDOMIZE_SWITCH: u32 = 10;
    /// It moves a number a step in the right direction. This is charged for each doubling of the steps still to take.
    pub(crate) const COUNT_A_STEP: u32 = 2;
    /// It sets the countdown above the range, through which it then runs down.
    pub(crate) const RESTART_COUNTDOWN: u32 = 5;
    /// It sets a number to a value from which other actions have to go on.
    pub(crate) const SET_NEARBY: u32 = 60;
    pub(crate) const CHANGE_ALLIANCE: u32 = 10;
    pub(crate) const DEFEAT_OWNER: u32 = 20;

    /// It teleports, orders, removes or hands over the very units.
    pub(crate) const HANDLE_UNITS: u32 = 5;
    /// It makes units that have yet to be killed, or lifts their invincibility.
    pub(crate) const OFFER_VICTIM: u32 = 10;
    /// It hands over units, or makes them rescuable, wherever they are.
    pub(crate) const HAND_OVER: u32 = 20;
    /// Added when the units then have to walk.
    pub(crate) const THEN_WALK: u32 = 15;
    /// Added when the units first have to get to where the action finds them.
    pub(crate) const FIRST_WALK: u32 = 20;
    /// It orders units away from where they are, or sets them moving at all.
    pub(crate) const STIR_UNITS: u32 = 30;
    /// It puts units somewhere else, where they may be easier to kill.
    pub(crate) const DISPLACE_VICTIM: u32 = 50;
    /// It makes units where no ground leads on. A transport or a later trigger may do the rest.
    pub(crate) const STRANDED: u32 = 200;

    /// It centres the location on the very units.
    pub(crate) const LOCATION_TO_UNITS: u32 = 10;
    /// It moves the location off the units, or moves a spawn point to where they are needed.
    pub(crate) const SHIFT_LOCATION: u32 = 40;
    /// It centres the location on something else.
    pub(crate) const LOCATION_ELSEWHERE: u32 = 60;

    /// It opens a door. This is charged for each closed door on the way.
    pub(crate) const OPEN_DOOR: u32 = 10;
    /// It gives a player a weapon, a detector, a transport or a worker that it lacks.
    pub(crate) const EQUIP: u32 = 10;
    /// It gives that where no ground leads to the target, or gives only something that could build it.
    pub(crate) const EQUIP_IN_PART: u32 = 60;
}

/// Getting the means for an event first, on top of what that takes.
pub(crate) const PREPARATION: u32 = 20;
/// A way that has led nowhere n times costs n × n times this more.
pub(crate) const FAILURE: u32 = 10;
/// An attempt that varies its choices adds less than this to each way.
pub(crate) const NOISE: u32 = 40;
