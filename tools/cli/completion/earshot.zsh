#compdef earshot
# Completion for earshot. The program itself says what to offer.

local -a before=("${(@Q)words[2,CURRENT-1]}") answer choices
local line result=1

if compset -P 1 '--*='; then before+=("${IPREFIX%=}"); fi
answer=("${(@f)$(${~words[1]} --complete "${before[@]}" "${(Q)PREFIX}" 2>/dev/null)}")

for line in "${(@)answer[2,-1]}"; do
  line=${${line//\\/\\\\}//:/\\:}
  choices+=("${${line%$'\t'}/$'\t'/:}")
done
_describe earshot choices && result=0

case $answer[1] in
  files) _files && result=0 ;;
  folders) _files -/ && result=0 ;;
esac
return result
