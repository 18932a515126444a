// Adds terms until they are too small to matter.
#include <cmath>
#include <iomanip>
#include <iostream>
using namespace std;

int main()
{
    double x;
    cout << "Which power of e do you want? ";
    cin >> x;

    double term = 1, sum = 0;
    int count = 0;
    while (fabs(term) > 1e-15 && count < 1000)
    {
        sum += term;
        count++;
        term = term * x / count;
    }

    cout << setprecision(12) << "e^" << x << " = " << sum << " (" << count << " terms)" << endl;
    return 0;
}
