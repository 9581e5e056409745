# Written by "bestiary reference bash". Run "make generated" instead of editing it.
_bestiary() {
    local typed=${COMP_WORDS[COMP_CWORD]} options= words=
    COMPREPLY=()
    local option=${COMP_WORDS[COMP_CWORD-1]}
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD-2]}
    [[ $typed == = ]] && typed=
    case $option in
    --seed) return ;;
    --trees) return ;;
    --turns) return ;;
    --keys) return ;;
    --ticks) return ;;
    --set) return ;;
    --turn) return ;;
    --who) return ;;
    --not) return ;;
    --about) return ;;
    --load) return ;;
    --save) return ;;
    --history) return ;;
    --format) COMPREPLY=($(compgen -W 'text dot mermaid' -- "$typed")); return ;;
    --seeds) return ;;
    --against) return ;;
    --sweep) return ;;
    --scatter) return ;;
    --jobs) return ;;
    --horde) return ;;
    --nodes) return ;;
    --turn) return ;;
    --key) return ;;
    --runs) return ;;
    --does) return ;;
    --that) return ;;
    --shrink) return ;;
    --into) return ;;
    esac
    case ${COMP_WORDS[1]} in
    play) options='--help --seed --trees --keys --turn --load --history --dungeon --autopilot --horde --no-animation --ascii' words='' ;;
    run) options='--help --seed --trees --turns --keys --trace --coverage --load --save --dungeon --autopilot --horde --events' words='' ;;
    why) options='--help --seed --trees --keys --who --not --about --load --json --dungeon --autopilot --horde --turn --key' words='' ;;
    dry-run) options='--help --seed --ticks --set --not --nodes --why' words='' ;;
    check) options='--help --trees --strict --nodes' words='' ;;
    test) options='--help --seed --trees --coverage --jobs --json --shrink --suggest --into' words='' ;;
    compare) options='--help --seed --trees --turns --keys --load --against --dungeon --autopilot --horde' words='' ;;
    trial) options='--help --trees --turns --keys --coverage --seeds --against --sweep --scatter --play-on --jobs --json --dungeon --autopilot --minds-only' words='' ;;
    find) options='--help --trees --turns --keys --who --seeds --jobs --json --dungeon --autopilot --runs --does --that --dies --stuck --flips' words='' ;;
    view) options='--help --turn --who --ascii --follow' words='' ;;
    edit) options='--help --ascii --nodes' words='' ;;
    graph) options='--help --format --nodes' words='' ;;
    nodes) options='--help --nodes' words='selector sticky_selector sequence reactive_sequence parallel detector random_selector weighted_selector random_sequence utility_selector state_machine planner invert succeed success_to_running failure_to_running suppress_success suppress_failure limit repeat retry timeout cooldown subtree check chance set wait clear roll pick scripted move_to step follow flee keep_distance wander patrol open_door close_door bash_door enter attack shoot heal summon eat drink pick_up drop throw steal look_around sleep face say shout find_door find_flank find_spot recall take_stairs perform use ' ;;
    schema) options='--help --nodes' words='tree map dungeon' ;;
    lsp) options='--help --nodes' words='' ;;
    init) options='--help' words='' ;;
    reference) options='--help' words='nodes fields keys man bash ' ;;
    esac
    if ((COMP_CWORD == 1)); then
        options='--help --version' words='play run why dry-run check test compare trial find view edit graph nodes schema lsp init reference '
    fi
    [[ $typed == -* ]] && words=$options
    COMPREPLY=($(compgen -W "$words" -- "$typed"))
}
complete -o default -F _bestiary bestiary
