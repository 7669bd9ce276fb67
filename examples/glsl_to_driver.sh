#!/bin/sh
# From GLSL, through a pass of your own, to a Vulkan driver.
# It needs glslang, SPIRV-Tools, a driver (Mesa's lavapipe needs no GPU) and `pip install vulkan`.
set -eu
for tool in glslangValidator spirv-val nir-opt python3; do
    command -v "$tool" >/dev/null || { echo "$0 needs $tool on PATH" >&2; exit 1; }
done
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

glslangValidator --quiet -V "$here/center.comp" -o "$work/before.spv"

nir-opt "$work/before.spv" --load-plugin "$here/split_fsub.py" --passes=default,split-fsub --verify \
    --emit=spirv -o "$work/after.spv"
spirv-val --target-env vulkan1.0 "$work/after.spv"

nir-run "$work/before.spv" --input "$here/center.json" >"$work/expected.json"
python3 "$here/vulkan_run.py" "$work/after.spv" "$here/center.json" >"$work/computed.json"
diff "$work/expected.json" "$work/computed.json"
cat "$work/computed.json"
echo "The driver computes with the new module what nir-run does with the old one."
