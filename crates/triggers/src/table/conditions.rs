//! The conditions.

use super::defaults::{ALL_BITS, AT_LEAST, IS_SET};

table! {
    /// A test that must hold for a trigger to run.
    Condition in Conditions of ConditionRecord;

    /// Compares the countdown, which reads 0 until a trigger sets it.
    1 CountdownTimer countdown_timer "Countdown Timer" "CountdownTimer cmp s" {
        comparator: Comparison @ Modifier = AT_LEAST, seconds: GameSeconds @ Number,
    }
    /// Counts the group's units on the whole map.
    2 Command command "Command" "Command player cmp n unit" {
        player: Group @ Player, unit: Unit @ Unit, comparator: Comparison @ Modifier = AT_LEAST,
        amount: Number @ Number,
    }
    /// Counts the group's units in a location.
    3 Bring bring "Bring" "Bring player cmp n unit loc" {
        player: Group @ Player, unit: Unit @ Unit, location: Location @ Location,
        comparator: Comparison @ Modifier = AT_LEAST, amount: Number @ Number,
    }
    /// Compares the resources that the group has in stock now.
    4 Accumulate accumulate "Accumulate" "AccumulateResources player cmp n res" {
        player: Group @ Player, comparator: Comparison @ Modifier = AT_LEAST, amount: Number @ Number,
        resource: Resource @ Subtype,
    }
    /// Counts the units that the group has killed. Units killed by a trigger do not count.
    5 Kill kill "Kill" "Kill player cmp n unit" {
        player: Group @ Player, unit: Unit @ Unit, comparator: Comparison @ Modifier = AT_LEAST,
        amount: Number @ Number,
    }
    /// Holds when nobody has more of the unit than the current player.
    6 CommandTheMost command_the_most "Command the Most" "CommandMost unit" { unit: Unit @ Unit }
    /// Holds when nobody has more of the unit in the location than the current player.
    7 CommandTheMostAt command_the_most_at "Commands the Most At" "CommandMostAt unit loc" {
        unit: Unit @ Unit, location: Location @ Location,
    }
    /// Holds when nobody has killed more of the unit than the current player.
    8 MostKills most_kills "Most Kills" "MostKills unit" { unit: Unit @ Unit }
    /// Holds when nobody has a higher score than the current player.
    9 HighestScore highest_score "Highest Score" "HighestScore" { score: Score @ Subtype }
    /// Holds when nobody has more of the resource than the current player.
    10 MostResources most_resources "Most Resources" "MostResources res" { resource: Resource @ Subtype }
    /// Tests a switch. All players share the 256 switches, which start cleared.
    11 Switch switch "Switch" "Switch" { switch: Switch @ Subtype, state: SwitchState @ Modifier = IS_SET }
    /// Compares the time since the mission began. Triggers look about every other game second, so an exact value may
    /// never be seen.
    12 ElapsedTime elapsed_time "Elapsed Time" "ElapsedTime cmp s" {
        comparator: Comparison @ Modifier = AT_LEAST, seconds: GameSeconds @ Number,
    }
    /// Marks a record of the briefing. In a trigger it never holds.
    13 MissionBriefing mission_briefing "Mission Briefing" "MissionBriefing"
    /// Counts the group's opponents who are still in the game. A player without units stays in until defeated.
    14 Opponents opponents "Opponents" "OpponentsRemaining player cmp n" {
        player: Group @ Player, comparator: Comparison @ Modifier = AT_LEAST, amount: Number @ Number,
    }
    /// Counts the units that the group has lost in combat, or reads a death counter.
    15 Deaths deaths "Deaths" "Deaths player cmp n unit" {
        player: Group @ Player, unit: Unit @ Unit, comparator: Comparison @ Modifier = AT_LEAST,
        amount: Number @ Number,
    }
    /// Reads some bits of a death counter. Remastered only.
    15 MaskedDeaths masked_deaths "Masked Deaths" "MaskedDeaths player cmp n unit mask" {
        player: Group @ Player, unit: Unit @ Unit, comparator: Comparison @ Modifier = AT_LEAST,
        amount: Number @ Number, mask: Mask @ Location,
    }
    /// Reads four bytes of the game's memory (EUD). A mask with any bit clear needs Remastered.
    15 Memory memory "MemoryAddr" "Memory address cmp n" {
        address: Address @ Player, comparator: Comparison @ Modifier = AT_LEAST, amount: Number @ Number,
        mask: Mask @ Location = ALL_BITS,
    }
    /// Holds when nobody has fewer of the unit than the current player.
    16 CommandTheLeast command_the_least "Command the Least" "CommandLeast unit" { unit: Unit @ Unit }
    /// Holds when nobody has fewer of the unit in the location than the current player.
    17 CommandTheLeastAt command_the_least_at "Command the Least At" "CommandLeastAt unit loc" {
        unit: Unit @ Unit, location: Location @ Location,
    }
    /// Holds when nobody has killed fewer of the unit than the current player.
    18 LeastKills least_kills "Least Kills" "LeastKills unit" { unit: Unit @ Unit }
    /// Holds when nobody has a lower score than the current player.
    19 LowestScore lowest_score "Lowest Score" "LowestScore" { score: Score @ Subtype }
    /// Holds when nobody has less of the resource than the current player.
    20 LeastResources least_resources "Least Resources" "LeastResources res" { resource: Resource @ Subtype }
    /// Compares the group's score.
    21 Score score "Score" "Score player cmp n" {
        player: Group @ Player, score: Score @ Subtype, comparator: Comparison @ Modifier = AT_LEAST,
        amount: Number @ Number,
    }
    /// Always holds.
    22 Always always "Always" "Always"
    /// Never holds.
    23 Never never "Never" "Never"
}
