<%!
    from nirkit import ControlFlow, Dominance
    from nirkit import If
%>\
digraph "${title | escaped}" {
    fontname="monospace";
    node [shape=box, fontname="monospace", fontsize=10];
    edge [fontname="monospace", fontsize=10];
% for number, printer in enumerate(printers):
<%
    function = printer.function
    flow = function.analysis(ControlFlow)
    node = {block: f"f{number}_{label}" for block, label in printer.labels.items()}
%>
    subgraph cluster_${number} {
        label="${function.name | escaped}";
%   for block in flow.blocks:
<%
    lines = [printer.labels[block] + (" (end)" if block is function.end else "")]
    if instructions:
        lines += map(printer.instruction, block)
        if isinstance(block.next, If) and not block.jump:
            lines.append(f"if {printer.source(block.next.condition)}")
%>\
        ${node[block]} [label="${"".join(escaped(line) + "\\l" for line in lines)}"];
%   endfor
%   for block, successors in flow.successors.items():
%     for branch, successor in zip(("then", "else"), successors):
        ${node[block]} -> ${node[successor]}${f' [label="{branch}"]' if len(successors) > 1 else ""};
%     endfor
%   endfor
%   if dominators:
%     for block, children in function.analysis(Dominance).children.items():
%       for child in children:
        ${node[block]} -> ${node[child]} [style=dashed, color=blue, constraint=false];
%       endfor
%     endfor
%   endif
    }
% endfor
}
