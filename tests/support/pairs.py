"""Comparing two short bodies, whose lines are parted by `;`, in a shader that gives them some values."""

import nirkit

HEAD = """shader: MESA_SHADER_{stage}
decl_var shader_in INTERP_MODE_NONE none vec4 in (VARYING_SLOT_VAR0.xyzw, 0, 0)
decl_var shader_in INTERP_MODE_NONE none uint count (VARYING_SLOT_VAR1.x, 0, 0)
decl_var shader_out INTERP_MODE_NONE none float out (FRAG_RESULT_DATA0.x, 0, 0)
decl_function main () (entrypoint)
impl main {{
%in = deref_var &in
%v = @load_deref (%in)
%count = deref_var &count
%n = @load_deref (%count)
%out = deref_var &out
%zero = load_const (0)
%four = load_const (4)
%x = mov %v.x
%y = mov %v.y
{body}
}}
"""
OUT = ";@store_deref (%out, %r)"


def verdict(before, after, stage="FRAGMENT", *, solve=True):
    shaders = (nirkit.parse(HEAD.format(stage=stage, body=body.replace(";", "\n"))) for body in (before, after))
    return nirkit.compare(*shaders, solve=solve)
