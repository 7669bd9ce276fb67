<%!
    from nirkit import Block, If
    from nirkit.core.ir.printer import header_lines
    from nirkit.plugins.backends.python import DEEPEST_WITH, literal
%>\
<%def name="lines(texts, depth)">\
% for text in texts:
${"    " * min(depth, DEEPEST_WITH)}${text}
% endfor
</%def>\
##
<%def name="scope(f, opener, name, body, depth)">\
% if depth < DEEPEST_WITH:
${lines([f"with {opener}{name and f' as {name}'}:"], depth)}\
${nodes(f, body, depth + 1)}\
% else:
${lines([f"scope{depth} = ExitStack()", f"{name and f'{name} = '}scope{depth}.enter_context({opener})"], depth)}\
${nodes(f, body, depth + 1)}\
${lines([f"scope{depth}.close()"], depth)}\
% endif
</%def>\
##
<%def name="nodes(f, body, depth)">\
% for node in body:
%   if isinstance(node, Block):
${lines(f.block(node) or (["pass"] if body.is_single_block else []), depth)}\
%   else:
${scope(f, f.opener(node), f.name_if_needed(node), node.bodies[0], depth)}\
%     if f.shows_second_body(node):
${scope(f, f"b.{'else_' if isinstance(node, If) else 'continue_construct'}({f.names[node]})", "", node.bodies[1], depth)}\
%     endif
${lines(f.jump_before(node), depth)}\
%   endif
% endfor
</%def>\
##
<%def name="program()">\
shader = Shader(${p.shader_arguments()})
% if shader.fields:
shader.header = [
%   for line in header_lines(shader):
    ${literal(line)},
%   endfor
]
% endif
% for name, struct in shader.declared_structs.items():
shader.declared_structs[${literal(name)}] = ${p.types.expression(struct)}
% endfor
% for variable in shader.variables:
${p.names[variable]} = shader.add_variable(${p.variable(variable)})
% endfor
${lines(p.pointer_initializers(shader.variables), 0)}\
% for function in shader.functions:
${p.names[function]} = shader.add_function(${p.function_arguments(function)})
% endfor
% for function in shader.defined_functions():
<% f = p.body_of(function) %>

def build_${p.names[function]}() -> None:
%   for variable in function.locals:
    ${p.names[variable]} = ${p.local(function, variable)}
%   endfor
${lines(p.pointer_initializers(function.locals), 1)}\
${lines(f.prologue(), 1)}\
${nodes(f, function.body, 1)}\
${lines(f.epilogue(), 1)}\
% endfor


% for function in shader.defined_functions():
build_${p.names[function]}()
% endfor
</%def>\
##
<%
    statements = capture(program)  # which finds the structs that must be declared before them
    text = "".join(f"{declaration}\n" for declaration in p.types.declarations) + statements
%>\
"""Builds a NIR shader with nirkit, and prints it when run."""

import sys
% if "ExitStack()" in text:
from contextlib import ExitStack
% endif

from nirkit import ${", ".join(p.imports(text))}

${text}
if __name__ == "__main__":
    sys.stdout.buffer.write(str(shader).encode(errors="surrogateescape"))
