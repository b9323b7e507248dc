//! The actions of triggers.

use super::defaults::{ALL_BITS, ANYWHERE, SET, SET_TO};

table! {
    /// Something that a trigger does. "The current player" is the owner for whom the trigger is running.
    Action in Actions of ActionRecord;

    /// Makes the current player win. The trigger must not be preserved, or the end screen never comes.
    1 Victory victory "Victory" "Victory"
    /// Makes the current player lose.
    2 Defeat defeat "Defeat" "Defeat"
    /// Lets the trigger run again on every cycle in which its conditions hold.
    3 PreserveTrigger preserve_trigger "Preserve Trigger" "PreserveTrigger"
    /// Holds the trigger for a time. A player runs one wait at a time; the others queue up.
    4 Wait wait "Wait" "Wait" { duration_ms: Milliseconds @ Time }
    /// Freezes the game until it is unpaused or the trigger ends. Single player only.
    5 PauseGame pause_game "Pause Game" "PauseGame"
    /// Ends a pause.
    6 UnpauseGame unpause_game "Unpause Game" "UnpauseGame"
    /// Shows the current player a talking portrait and a text, plays a sound, and waits. It lasts for `sound_ms`
    /// changed by `modifier` and `duration_ms`.
    7 Transmission transmission "Transmission" "Transmission unit loc text wav modifier duration_ms sound_ms" {
        always_display: AlwaysDisplay @ Flags = 1, text: Text @ Text, unit: Unit @ Unit,
        location: Location @ Location = ANYWHERE, modifier: Modifier @ Modifier = SET_TO,
        duration_ms: Milliseconds @ Number = 0, wav_path: Sound @ Sound = 0, sound_ms: Milliseconds @ Time = 0,
    }
    /// Plays a sound for the current player, without waiting for it.
    8 PlayWav play_wav "Play WAV" "PlayWav wav" { wav_path: Sound @ Sound, duration_ms: Milliseconds @ Time = 0 }
    /// Shows a text to the current player.
    9 DisplayText display_text "Display Text Message" "DisplayTextMessage text" {
        always_display: AlwaysDisplay @ Flags = 1, text: Text @ Text,
    }
    /// Moves the current player's camera. In single player the trigger waits until it arrives.
    10 CenterView center_view "Center View" "CenterView loc" { location: Location @ Location }
    /// Creates units that are damaged, cloaked, burrowed, invincible or the like.
    11 CreateUnitWithProperties create_unit_with_properties "Create Unit with Properties" "CreateUnitWithProperties player n unit loc properties" {
        player: Group @ Player, unit: Unit @ Unit, amount: Quantity @ Modifier = 1, location: Location @ Location,
        properties: Properties @ Number,
    }
    /// Replaces the objectives in the current player's menu.
    12 SetMissionObjectives set_mission_objectives "Set Mission Objectives" "SetMissionObjectives text" {
        text: Text @ Text,
    }
    /// Changes a switch.
    13 SetSwitch set_switch "Set Switch" "SetSwitch" { switch: Switch @ Number, state: SwitchAction @ Modifier = SET }
    /// Changes the countdown that all players see.
    14 SetCountdownTimer set_countdown_timer "Set Countdown Timer" "SetCountdownTimer s" {
        modifier: Modifier @ Modifier = SET_TO, seconds: GameSeconds @ Time,
    }
    /// Runs an AI script for the current player, who for most scripts must be a computer.
    15 RunAiScript run_ai_script "Run AI Script" "RunAiScript" { ai_script: Script @ Number }
    /// Runs an AI script for the current player at a location. For a town script that is the computer's own base.
    16 RunAiScriptAtLocation run_ai_script_at_location "Run AI Script At Location" "RunAiScriptAtLocation loc" {
        ai_script: Script @ Number, location: Location @ Location,
    }
    /// Ranks the players by how many of the unit they have, under a label.
    17 LeaderboardControl leaderboard_control "Leader Board Control" "LeaderboardShowControlUnit unit" {
        text: Text @ Text, unit: Unit @ Unit,
    }
    /// Ranks the players by how many of the unit they have in a location.
    18 LeaderboardControlAtLocation leaderboard_control_at_location "Leader Board Control At Location" "LeaderboardShowControlUnitAtLocation unit loc" {
        text: Text @ Text, unit: Unit @ Unit, location: Location @ Location,
    }
    /// Ranks the players by their resources.
    19 LeaderboardResources leaderboard_resources "Leader Board Resources" "LeaderboardShowResources res" {
        text: Text @ Text, resource: Resource @ Unit,
    }
    /// Ranks the players by their kills of the unit.
    20 LeaderboardKills leaderboard_kills "Leader Board Kills" "LeaderboardShowKills unit" {
        text: Text @ Text, unit: Unit @ Unit,
    }
    /// Ranks the players by a score.
    21 LeaderboardPoints leaderboard_points "Leader Board Points" "LeaderboardShowScore" {
        text: Text @ Text, score: Score @ Unit,
    }
    /// Kills all such units of the group, anywhere. This adds no deaths and no kills.
    22 KillUnit kill_unit "Kill Unit" "KillUnit player unit" { player: Group @ Player, unit: Unit @ Unit }
    /// Kills units in a location. This adds no deaths and no kills.
    23 KillUnitAtLocation kill_unit_at_location "Kill Unit At Location" "KillUnitAtLocation player n unit loc" {
        player: Group @ Player, unit: Unit @ Unit, amount: Count @ Modifier = 1, location: Location @ Location,
    }
    /// Makes all such units of the group vanish, anywhere.
    24 RemoveUnit remove_unit "Remove Unit" "RemoveUnit player unit" { player: Group @ Player, unit: Unit @ Unit }
    /// Makes units in a location vanish.
    25 RemoveUnitAtLocation remove_unit_at_location "Remove Unit At Location" "RemoveUnitAtLocation player n unit loc" {
        player: Group @ Player, unit: Unit @ Unit, amount: Count @ Modifier = 1, location: Location @ Location,
    }
    /// Changes the resources of each player in the group.
    26 SetResources set_resources "Set Resources" "SetResources player n res" {
        player: Group @ Player, modifier: Modifier @ Modifier = SET_TO, amount: Number @ Number = 1,
        resource: Resource @ Unit,
    }
    /// Changes a score of each player in the group.
    27 SetScore set_score "Set Score" "SetScore player n" {
        player: Group @ Player, modifier: Modifier @ Modifier = SET_TO, amount: Number @ Number = 1,
        score: Score @ Unit,
    }
    /// Marks a location on the current player's minimap.
    28 MinimapPing minimap_ping "Minimap Ping" "MinimapPing loc" { location: Location @ Location }
    /// Shows the current player a talking portrait, without waiting.
    29 TalkingPortrait talking_portrait "Talking Portrait" "TalkingPortrait unit duration_ms" {
        unit: Unit @ Unit, duration_ms: Milliseconds @ Time,
    }
    /// Turns down the units' voices for the current player.
    30 MuteUnitSpeech mute_unit_speech "Mute Unit Speech" "MuteUnitSpeech"
    /// Turns the units' voices up again.
    31 UnmuteUnitSpeech unmute_unit_speech "Unmute Unit Speech" "UnmuteUnitSpeech"
    /// Decides whether the leaderboard lists computers.
    32 LeaderboardComputerPlayers leaderboard_computer_players "Leaderboard Computer Players" "LeaderboardToggleComputers" {
        state: State @ Modifier,
    }
    /// Ranks the players by how near they are to having a number of the unit.
    33 LeaderboardGoalControl leaderboard_goal_control "Leaderboard Goal Control" "LeaderboardGoalControlUnit unit" {
        text: Text @ Text, unit: Unit @ Unit, amount: Number @ Number = 1,
    }
    /// Ranks the players by how near they are to having a number of the unit in a location.
    34 LeaderboardGoalControlAtLocation leaderboard_goal_control_at_location "Leaderboard Goal Control At Location" "LeaderboardGoalControlUnitAtLocation unit loc" {
        text: Text @ Text, unit: Unit @ Unit, amount: Number @ Number = 1, location: Location @ Location,
    }
    /// Ranks the players by how near they are to an amount of resources.
    35 LeaderboardGoalResources leaderboard_goal_resources "Leaderboard Goal Resources" "LeaderboardGoalResources res" {
        text: Text @ Text, amount: Number @ Number = 1, resource: Resource @ Unit,
    }
    /// Ranks the players by how near they are to a number of kills.
    36 LeaderboardGoalKills leaderboard_goal_kills "Leaderboard Goal Kills" "LeaderboardGoalKills unit" {
        text: Text @ Text, unit: Unit @ Unit, amount: Number @ Number = 1,
    }
    /// Ranks the players by how near they are to a score.
    37 LeaderboardGoalPoints leaderboard_goal_points "Leaderboard Goal Points" "LeaderboardGoalScore" {
        text: Text @ Text, score: Score @ Unit, amount: Number @ Number = 1,
    }
    /// Centres one location (`location` in JSON) on a unit that is searched for in another (`destination`), or on the
    /// middle of that one if there is no such unit.
    38 MoveLocation move_location "Move Location" "MoveLocation player unit dst" {
        player: Group @ Player, unit: Unit @ Unit, searched as "destination": Location @ Location,
        moved as "location": Location @ Number,
    }
    /// Teleports units from a location to the destination.
    39 MoveUnit move_unit "Move Unit" "MoveUnit player n unit dst" {
        player: Group @ Player, unit: Unit @ Unit, amount: Count @ Modifier = 1, location: Location @ Location,
        destination: Location @ Number,
    }
    /// Ranks the players by how near they are to an amount of both ore and gas.
    40 LeaderboardGreed leaderboard_greed "Leaderboard Greed" "LeaderboardGoalGreed" { amount: Number @ Number = 1 }
    /// Names the map to start after this one: a file in the same folder, with its extension, in at most 31 bytes. Set
    /// it only together with Victory, since a defeat also leads on. Single player only.
    41 SetNextScenario set_next_scenario "Set Next Scenario" "SetNextScenario scenario" { scenario: Text @ Text }
    /// Works doors and traps in a location.
    42 SetDoodadState set_doodad_state "Set Doodad State" "SetDoodadState player unit loc" {
        player: Group @ Player, unit: Unit @ Unit, location: Location @ Location, state: State @ Modifier,
    }
    /// Makes units in a location invincible, or vulnerable again.
    43 SetInvincibility set_invincibility "Set Invincibility" "SetInvincibility player unit loc" {
        player: Group @ Player, unit: Unit @ Unit, location: Location @ Location, state: State @ Modifier,
    }
    /// Creates units in the middle of a location, if there is room.
    44 CreateUnit create_unit "Create Unit" "CreateUnit player n unit loc" {
        player: Group @ Player, unit: Unit @ Unit, amount: Quantity @ Modifier = 1, location: Location @ Location,
    }
    /// Changes a death count, which is how triggers keep a number.
    45 SetDeaths set_deaths "Set Deaths" "SetDeaths player n unit" {
        player: Group @ Player, unit: Unit @ Unit, modifier: Modifier @ Modifier = SET_TO, amount: Number @ Number = 1,
    }
    /// Changes some bits of a death counter. Remastered only.
    45 SetMaskedDeaths set_masked_deaths "Set Masked Deaths" "SetMaskedDeaths player n unit modifier mask" {
        player: Group @ Player, unit: Unit @ Unit, modifier: Modifier @ Modifier = SET_TO, amount: Number @ Number = 1,
        mask: Mask @ Location,
    }
    /// Changes four bytes of the game's memory (EUD). Remastered only, and only at the addresses that it emulates.
    45 SetMemory set_memory "MemoryAddr" "SetMemory address modifier n" {
        address: Address @ Player, modifier: Modifier @ Modifier = SET_TO, amount: Number @ Number = 1,
        mask: Mask @ Location = ALL_BITS,
    }
    /// Sends the units that are now in a location to the destination.
    46 Order order "Order" "Order player unit dst" {
        player: Group @ Player, unit: Unit @ Unit, location: Location @ Location, destination: Location @ Number,
        order: Order @ Modifier,
    }
    /// Labels the trigger in editors. The game ignores it.
    47 Comment comment "Comment" "Comment text" { text: Text @ Text }
    /// Hands units in a location to another player.
    48 GiveUnits give_units "Give Units to Player" "GiveUnit from=player to=target_player n unit loc" {
        player: Group @ Player, target_player: Group @ Number, unit: Unit @ Unit, amount: Count @ Modifier = 1,
        location: Location @ Location,
    }
    /// Sets the hit points of units in a location.
    49 ModifyUnitHitPoints modify_unit_hit_points "Modify Unit Hit Points" "ModifyUnitHitpoints player n unit loc" {
        player: Group @ Player, unit: Unit @ Unit, percent: Percent @ Number, amount: Count @ Modifier = 1,
        location: Location @ Location,
    }
    /// Sets the energy of units in a location.
    50 ModifyUnitEnergy modify_unit_energy "Modify Unit Energy" "ModifyUnitEnergy player n unit loc" {
        player: Group @ Player, unit: Unit @ Unit, percent: Percent @ Number, amount: Count @ Modifier = 1,
        location: Location @ Location,
    }
    /// Sets the shields of units in a location.
    51 ModifyUnitShieldPoints modify_unit_shield_points "Modify Unit Shield Points" "ModifyUnitShields player n unit loc" {
        player: Group @ Player, unit: Unit @ Unit, percent: Percent @ Number, amount: Count @ Modifier = 1,
        location: Location @ Location,
    }
    /// Sets what mineral fields and geysers in a location hold to `amount`, at most 65,535.
    52 ModifyUnitResourceAmount modify_unit_resource_amount "Modify Unit Resource Amount" "ModifyUnitResources player n=unit_count loc" {
        player: Group @ Player, amount: Number @ Number = 1, unit_count: Count @ Modifier = 0,
        location: Location @ Location,
    }
    /// Adds `amount` Interceptors or Scarabs to units in a location.
    53 ModifyUnitHangarCount modify_unit_hangar_count "Modify Unit Hanger Count" "ModifyUnitHanger player n=unit_count unit loc" {
        player: Group @ Player, unit: Unit @ Unit, amount: Number @ Number = 1, unit_count: Count @ Modifier = 0,
        location: Location @ Location,
    }
    /// Stops the countdown.
    54 PauseTimer pause_timer "Pause Timer" "PauseCountdownTimer"
    /// Lets the countdown run on.
    55 UnpauseTimer unpause_timer "Unpause Timer" "UnpauseCountdownTimer"
    /// Ends the game in a draw for the current player.
    56 Draw draw "Draw" "Draw"
    /// Sets the current player's stance towards the group, in that direction only.
    57 SetAllianceStatus set_alliance_status "Set Alliance Status" "SetAllianceStatus player ally" {
        player: Group @ Player, alliance_status: Alliance @ Unit,
    }
    /// Keeps Esc from skipping this trigger's waits and texts.
    58 DisableDebugMode disable_debug_mode "Disable Debug Mode" "DisableDebugMode"
    /// Lets Esc skip this trigger's waits and texts again.
    59 EnableDebugMode enable_debug_mode "Enable Debug Mode" "EnableDebugMode"
}
