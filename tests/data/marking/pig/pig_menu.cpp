#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
using namespace std;

const int HUMAN = 0, COMPUTER = 1;
const string NAMES[2] = {"Player", "Computer"};

int dice()
{
    return rand() % 6 + 1;
}

bool menuSaysRoll()
{
    string choice;
    do
    {
        cout << "1) Roll\n2) Hold\nYour choice: ";
        if (!(cin >> choice))
            exit(0);
    } while (choice != "1" && choice != "2");
    return choice == "1";
}

int main()
{
    srand(time(0));
    int score[2] = {0, 0};
    int who = HUMAN;
    int turn = 0;

    cout << "*** PIG: the first to 100 wins ***" << endl;
    while (score[HUMAN] < 100 && score[COMPUTER] < 100)
    {
        bool rolls;
        if (who == HUMAN)
        {
            cout << "\nPlayer: " << score[HUMAN] << "\tComputer: " << score[COMPUTER] << endl;
            rolls = menuSaysRoll();
        }
        else
            rolls = turn < 20;

        if (!rolls)
        {
            cout << NAMES[who] << " holds." << endl;
            score[who] += turn;
            turn = 0;
            who = 1 - who;
            continue;
        }

        int d = dice();
        if (d == 1)
        {
            cout << NAMES[who] << " rolls 1 and is out of luck." << endl;
            turn = 0;
            who = 1 - who;
        }
        else
        {
            turn += d;
            cout << NAMES[who] << " rolls " << d << " (" << turn << " this turn)" << endl;
        }
    }
    cout << "The winner is: " << NAMES[score[HUMAN] >= 100 ? HUMAN : COMPUTER] << endl;
    return 0;
}
