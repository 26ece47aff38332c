// Counts the rounds of all the user's loops together. LIMIT is defined.
highp int trefoil_loops = 0;

bool trefoil_mayLoop() {
    return ++trefoil_loops <= LIMIT;
}

bool trefoil_wasStopped() {
    return trefoil_loops > LIMIT;
}
