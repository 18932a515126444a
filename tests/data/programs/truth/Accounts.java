public class Accounts {
    static int opened;

    static class Account {
        final String owner;
        double balance;
        Account partner;

        Account(String owner) {
            this.owner = owner;
            opened++;
        }

        boolean withdraw(double amount) {
            if (amount > balance) throw new IllegalStateException("too much");
            balance -= amount;
            return true;
        }
    }

    static class Savings extends Account {
        long points = 1L << 40;

        Savings(String owner) {
            super(owner);
        }
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    public static void main(String[] args) {
        Account ann = new Account("Ann");
        Savings bo = new Savings("Bo");
        Account same = ann;
        same.balance = 10.75;
        boolean worked = ann.withdraw(0.5);
        System.out.println("ann = {\"owner\":\"Ann\",\"balance\":" + ann.balance + ",\"partner\":null}");
        bo.points++;
        bo.balance += 0.5;
        System.out.println("bo = {\"points\":" + bo.points + ",\"owner\":\"Bo\",\"balance\":0.5,\"partner\":null}");
        System.out.println("opened = " + opened);
        try {
            worked = bo.withdraw(99);
        } catch (IllegalStateException error) {
            worked = !worked;
        }
        System.out.println("worked = " + worked);
        byte small = (byte) fibonacci(7);
        small *= 20;
        System.out.println("small = " + small);
        for (float step = 0.1f; step < 0.3f; step += 0.1f) {
            System.out.println("step = " + step);
        }
        System.out.println(ann.partner.owner);
    }
}
