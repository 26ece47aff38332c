flat in highp uvec4 trefoil_relayed;
out highp uvec4 trefoil_report;

void main() {
    trefoil_report = trefoil_relayed;
}
