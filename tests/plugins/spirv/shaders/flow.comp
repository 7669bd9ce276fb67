#version 460
layout(local_size_x = 8) in;
layout(constant_id = 3) const uint STEP = 5;
layout(binding = 0) buffer Words { uint words[]; };

uint classify(uint x, inout uint calls) {
    uint sum = 0;
    for (uint i = 0; i < 6; i++, calls += 2) {
        switch ((x + i) % 5) {
        case 0: sum += 1;
        case 3: sum *= 3; break;
        case 1: continue;
        case 4: if (sum > 20) return sum + 1000;
        default: sum += STEP;
        }
        if (sum % 7 == 6)
            break;
    }
    return sum;
}

shared uint tile[8];
shared uint total;

void main() {
    uint id = gl_LocalInvocationIndex, calls = 0;
    total = 0;
    barrier();
    tile[id] = classify(words[id], calls);
    atomicAdd(total, calls);
    barrier();
    words[id] = tile[7 - id] + (total << 16);
}
