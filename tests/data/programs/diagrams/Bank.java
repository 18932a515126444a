import java.util.*;

public class Bank {
    static class Account {
        String owner;
        double balance;
        List<Integer> payments = new ArrayList<>();

        Account(String owner) {
            this.owner = owner;
        }
    }

    static int opened;

    public static void main(String[] args) {
        Map<String, Account> accounts = new TreeMap<>();
        Set<Character> initials = new TreeSet<>();
        for (String name : new String[] {"Ann", "Bo", "Cy"}) {
            accounts.put(name, new Account(name));
            initials.add(name.charAt(0));
            opened++;
        }
        Account mine = accounts.get("Bo");
        mine.payments.add(40);
        mine.payments.add(15);
        mine.balance = 55;
        accounts.remove("Ann");
        System.out.println(accounts.get("Bo").balance);
    }
}
