/* Prints the number of days in February. */
#include <stdbool.h>
#include <stdio.h>

/* The rarest case comes first, because each rule is an exception to the next one. */
static bool is_leap_year(int year) {
    if (year % 400 == 0) {
        return true;
    }
    if (year % 100 == 0) {
        return false;
    }
    return year % 4 == 0;
}

int main(void) {
    int year;
    printf("Year: ");
    if (scanf("%d", &year) != 1) {
        return 1;
    }
    printf("February has %d days.\n", is_leap_year(year) ? 29 : 28);
    return 0;
}
